package worker

import (
	"os"
	"runtime/debug"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/unstuck/unstuck/internal/vision"
)

const (
	// trialBudget settles nearly all levels that games ship.
	trialBudget = 40 * time.Millisecond
	trialMemory = 32 << 20
	// trialUpload is more than any file that is cheap to read. A larger one goes to
	// the slow lane without being loaded.
	trialUpload = 10 << 20
	// minBudget is the least time that a request gets, however long the lane is.
	minBudget = 100 * time.Millisecond
	minMemory = 1 << 20
	// baseMemory is what the process needs besides its searches.
	baseMemory = 64 << 20
)

// Settings are the operator's limits on one process's workers.
type Settings struct {
	Workers int
	Budget  time.Duration
	// Memory is for one search, and Machine for the process, or 0 if unknown.
	Memory, Machine int64
}

// MachineMemory returns the memory of the container or else the machine, or 0.
// If GOMEMLIMIT is set, it is taken as the usual nine tenths of what there is.
func MachineMemory() int64 {
	var least uint64
	if os.Getenv("GOMEMLIMIT") != "" {
		least = uint64(debug.SetMemoryLimit(-1)) / 9 * 10
	}
	for _, provider := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if limit, err := provider(); err == nil && limit > 0 && (least == 0 || limit < least) {
			least = limit
		}
	}
	return int64(min(least, 1<<62))
}

// trials is how many requests the quick lane solves and draws at once. More
// would only crowd the cores' caches with pictures.
func (s Settings) trials() int { return s.Workers + 1 }

// quickRunners is how many it has in hand, since each also waits for the disk.
func (s Settings) quickRunners() int { return 2 * s.trials() }

// memory returns what one search may use in each lane, such that all of them
// together fit the pool.
func (s Settings) memory() (quick, slow int64) {
	quick, slow = min(s.Memory, trialMemory), s.Memory
	if s.Machine > 0 {
		pool := s.pool()
		quick = min(quick, max(pool/4/int64(s.trials()), minMemory))
		slow = min(slow, max((pool-quick*int64(s.trials()))/int64(s.Workers), minMemory))
	}
	return quick, slow
}

// slowPool returns the memory that the slow lane's searches and pictures share.
// A large picture takes the place of searches, and waits until they have ended.
func (s Settings) slowPool() int64 {
	quick, slow := s.memory()
	searches := slow * int64(s.Workers)
	if s.Machine == 0 {
		return searches + vision.MaxMemory
	}
	return max(searches, min(searches+vision.MaxMemory, s.pool()-quick*int64(s.trials())))
}

// pool is the memory for all searches and pictures. The last third is left for
// the collector's slack and for files on their way.
func (s Settings) pool() int64 { return (s.Machine - baseMemory) / 3 * 2 }

// underLoad returns the budget of a request that has waited so long, and has that many
// rounds of searches in the lane, its own included. Budgets shrink so that the lane as
// it stands is cleared within two whole ones. A budget too short to prove anything
// asks for fast mode.
func (s Settings) underLoad(waited time.Duration, rounds int) (budget time.Duration, fast bool) {
	if rounds <= 1 {
		// Nobody is held up, so waiting need not cost this request much.
		return max(min(s.Budget, 2*s.Budget-waited), s.Budget/2), false
	}
	budget = min(s.Budget, max((2*s.Budget-waited)/time.Duration(rounds), minBudget))
	return budget, budget < s.Budget/5 || budget <= minBudget && budget < s.Budget
}
