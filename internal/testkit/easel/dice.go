package easel

import "math/rand/v2"

// Dice make a picture's random choices.
type Dice struct{ *rand.Rand }

// NewDice returns the dice that two seeds determine.
func NewDice(seed, stream uint64) Dice { return Dice{rand.New(rand.NewPCG(seed, stream))} }

// Between returns a number from low to high.
func (r Dice) Between(low, high float64) float64 { return low + (high-low)*r.Float64() }

// Chance returns true with the probability p.
func (r Dice) Chance(p float64) bool { return r.Float64() < p }

// Pick returns one of the choices.
func Pick[T any](r Dice, choices ...T) T { return choices[r.IntN(len(choices))] }
