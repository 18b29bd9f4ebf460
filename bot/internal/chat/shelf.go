package chat

import (
	"crypto/sha256"
	"fmt"
)

// Many taps copy a board into a new entry or game. A large one is put on the
// shelf instead: a record named after its content, which all of a person's
// copies point to. Each copy writes that record again, so that it neither
// expires nor is evicted much before they are.

// minShelved is past the boards and solutions of ordinary levels, which are not
// worth a second write.
const minShelved = 4 << 10

// shelve takes a large value out of a record that is about to be saved, and
// returns its key. It leaves a small one as it is, and returns no key.
func shelve[T any](r records, value *T) (key string, _ error) {
	data, err := encode(value)
	if err != nil || len(data) < minShelved {
		return "", err
	}
	key = fmt.Sprintf("%s%s/%x", shelves, r.person, sha256.Sum256(data))
	r.txn.Renew(key, r.person, data)
	*value = *new(T)
	return key, nil
}

// unshelve puts back what shelve took out, and reports whether it is still there.
func unshelve[T any](r records, key string, value *T) (found bool, _ error) {
	if key == "" {
		return true, nil
	}
	stored, err := load[T](r, key)
	if stored != nil {
		*value = *stored
	}
	return stored != nil, err
}
