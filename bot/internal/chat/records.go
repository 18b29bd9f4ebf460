package chat

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/unstuck/unstuck/bot/internal/chat/txn"
	"github.com/unstuck/unstuck/internal/puzzle"
	"github.com/unstuck/unstuck/internal/say"
)

// recordVersion is stored with every record. Records outlive releases: add
// fields freely, but change one only with a new version and a migration.
const recordVersion = 2

// The prefix of each kind of record's key, and what follows it.
const (
	entries       = "entry/"      // code
	games         = "game/"       // code
	races         = "race/"       // the card's code
	profiles      = "profile/"    // person
	messages      = "message/"    // room and message
	recollections = "level/"      // person and a digest of the level
	collections   = "collection/" // person
	successors    = "successor/"  // slot
	shelves       = "shelf/"      // person and a digest of the content
	dailyPuzzles  = "dealt/"      // day and kind
	dailyCards    = "card/"       // room, day and kind
	streaks       = "streak/"     // person
	tallies       = "tally/"      // code
	rosters       = "roster/"     // room and Monday
)

// records are the stored records, as one person's event sees them.
type records struct {
	txn    *txn.Txn
	person string
	// inSequel is set in a sequel, which later events may have overtaken.
	inSequel bool
}

type versioned[T any] struct {
	Version int `json:"v"`
	Record  *T  `json:"record"`
}

// load returns nil for a missing record.
func load[T any](r records, key string) (*T, error) {
	data, err := r.txn.Get(key)
	if data == nil || err != nil {
		return nil, err
	}
	var v versioned[T]
	err = json.Unmarshal(data, &v)
	if v.Version > recordVersion {
		return nil, puzzle.Refuse(say.New("chat.newer_record"))
	}
	if err != nil {
		return nil, fmt.Errorf("decoding a stored record: %w", err)
	}
	return v.Record, nil
}

// save writes a record that belongs to the person.
func (r records) save(key string, record any) error { return r.saveFor(r.person, key, record) }

func (r records) saveFor(owner, key string, record any) error {
	data, err := encode(record)
	if err == nil {
		r.txn.Put(key, owner, data)
	}
	return err
}

// maxRecord is well within what a store takes, and a person's share of it.
const maxRecord = 400 << 10

var errTooLargeToKeep = puzzle.Refuse(say.New("chat.too_large_to_keep"))

func encode(record any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // or each < would take six bytes
	err := encoder.Encode(versioned[any]{Version: recordVersion, Record: &record})
	if err == nil && data.Len() > maxRecord {
		err = errTooLargeToKeep
	}
	return data.Bytes(), err
}
