package solver

import "context"

// Threads returns an [Options.Borrow] that lets a search use n threads, its own
// included. Searches that share the result share its n-1 extra threads.
func Threads(n int) func(work func(context.Context)) bool {
	lent := make(chan struct{}, max(n-1, 0))
	return func(work func(context.Context)) bool {
		select {
		case lent <- struct{}{}:
			go func() {
				defer func() { <-lent }()
				work(context.Background())
			}()
			return true
		default:
			return false
		}
	}
}
