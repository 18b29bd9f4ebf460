package chat

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// recordVersion is stored with every record. Records outlive releases: add
// fields freely, but change one only with a new version and a migration.
const recordVersion = 1

// The prefixes of record keys.
const (
	entries  = "entry/"
	games    = "game/"
	races    = "race/"
	profiles = "profile/"
	messages = "message/"
	levels   = "level/"
)

type versioned[T any] struct {
	Version int `json:"v"`
	Record  *T  `json:"record"`
}

// decode returns nil for a missing record.
func decode[T any](data []byte) (*T, error) {
	if data == nil {
		return nil, nil
	}
	var v versioned[T]
	err := json.Unmarshal(data, &v)
	if v.Version > recordVersion {
		return nil, refusal("A newer version of this bot stored that, and I can't read it.")
	}
	if err != nil {
		return nil, fmt.Errorf("decoding a stored record: %w", err)
	}
	return v.Record, nil
}

func encode[T any](record *T) ([]byte, error) {
	return json.Marshal(versioned[T]{Version: recordVersion, Record: record})
}

func load[T any](t *turn, key string) (*T, error) {
	data, err := t.store.Get(t.ctx, key)
	if err != nil {
		return nil, err
	}
	return decode[T](data)
}

// save writes a record that belongs to this turn's person.
func save[T any](t *turn, key string, record *T) error {
	data, err := encode(record)
	if err != nil {
		return err
	}
	return t.store.Put(t.ctx, key, t.ev.Origin.Person(), data)
}

// modify changes a record atomically. change gets nil for a missing record,
// returns nil to write nothing, and may be called again.
func modify[T any](t *turn, key, owner string, change func(*T) (*T, error)) error {
	return t.store.Update(t.ctx, key, owner, func(old []byte) ([]byte, error) {
		record, err := decode[T](old)
		if err != nil {
			return nil, err
		}
		if record, err = change(record); record == nil || err != nil {
			return nil, err
		}
		return encode(record)
	})
}

// codeLength gives 60 random bits: short to type, and too many to guess.
const codeLength = 12

func newCode() string { return strings.ToLower(rand.Text()[:codeLength]) }

func validCode(code string) bool {
	return len(code) == codeLength && strings.Trim(code, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// codeIn returns the last word of text that could be a code, so that a code may
// be pasted with its command, its quotes or a whole reply.
func codeIn(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for _, word := range slices.Backward(words) {
		if validCode(word) {
			return word
		}
	}
	return ""
}
