package chat

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/solver"
)

// A desk is the [puzzle.Desk] of one exchange.
type desk struct {
	x    *exchange
	fast bool
}

func (d desk) Solve(p solver.Puzzle) (solver.Result, error) {
	out, err := d.x.engine.Solve(d.x.ctx, p, d.fast)
	return out.Result, err
}

func (d desk) Earlier(code string) (puzzle.Subject, error) {
	e, err := d.x.records.entry(code)
	if err != nil {
		return puzzle.Subject{}, err
	}
	return e.Subject, nil
}

func (d desk) Language() say.Language { return d.x.ev.Origin.Reads() }

func (d desk) Preference(topic string) (string, error) {
	p, err := d.x.records.profile()
	return p.Preferences[topic], err
}

func (d desk) Prefer(topic, answer string) error {
	return d.x.records.remember(func(p *profile) { p.Preferences[topic] = answer })
}

func (d desk) levelKey(level string) string {
	return fmt.Sprintf("%s%s/%x", recollections, d.x.records.person, sha256.Sum256([]byte(level)))
}

func (d desk) Recall(level string, record any) error {
	stored, err := load[json.RawMessage](d.x.records, d.levelKey(level))
	if stored == nil || err != nil {
		return err
	}
	return json.Unmarshal(*stored, record)
}

func (d desk) Remember(level string, record any) error {
	return d.x.records.save(d.levelKey(level), record)
}
