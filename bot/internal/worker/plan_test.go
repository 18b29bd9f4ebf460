package worker

import (
	"testing"
	"time"
)

func TestSearchesTogetherFitTheMachine(t *testing.T) {
	for _, machine := range []int64{256 << 20, 512 << 20, 2 << 30, 64 << 30} {
		for _, workers := range []int{1, 2, 8, 32} {
			s := Settings{Workers: workers, Memory: 256 << 20, Machine: machine}
			quick, slow := s.memory()
			if total := quick*int64(s.trials()) + slow*int64(workers); total > machine-baseMemory || slow > s.Memory {
				t.Errorf("%+v gives %d and %d MiB", s, quick>>20, slow>>20)
			}
			if machine == 64<<30 && slow != s.Memory {
				t.Errorf("%+v gives only %d MiB", s, slow>>20)
			}
		}
	}
}

func TestALaneIsClearedWithinTwoBudgets(t *testing.T) {
	s := Settings{Budget: 5 * time.Second}
	for _, rounds := range []int{1, 2, 3, 10, 40} {
		var waited time.Duration
		for left := rounds; left > 0; left-- {
			budget, fast := s.underLoad(waited, left)
			if rounds <= 2 && budget != s.Budget || budget < minBudget || fast != (rounds == 40 && left > 1) {
				t.Errorf("with %d of %d rounds left: %s, fast %t", left, rounds, budget, fast)
			}
			waited += budget
		}
		if waited > 2*s.Budget+s.Budget/2 {
			t.Errorf("%d rounds take %s", rounds, waited)
		}
	}
}
