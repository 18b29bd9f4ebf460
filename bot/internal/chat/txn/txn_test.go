package txn

import (
	"context"
	"errors"
	"maps"
	"testing"
)

type memory map[string]string

func (m memory) Get(_ context.Context, key string) ([]byte, error) { return []byte(m[key]), nil }

func (m memory) Put(_ context.Context, key, _ string, value []byte) error {
	m[key] = string(value)
	return nil
}

func (m memory) Update(ctx context.Context, key, owner string, change func([]byte) ([]byte, error)) error {
	value, err := change([]byte(m[key]))
	if err != nil {
		return err
	}
	return m.Put(ctx, key, owner, value)
}

func (m memory) Forget(context.Context, string) error {
	clear(m)
	return nil
}

func TestFailedWorkLeavesNoTrace(t *testing.T) {
	store, errLater := memory{"old": "1"}, errors.New("later")
	err := Run(t.Context(), store, func(x *Txn) error {
		x.Put("new", "ann", []byte("2"))
		x.Forget("ann")
		if own, _ := x.Get("new"); string(own) != "2" {
			t.Errorf("the work reads its own write as %q", own)
		}
		return errLater
	})
	if !errors.Is(err, errLater) || !maps.Equal(store, memory{"old": "1"}) {
		t.Errorf("the error is %v, and the store holds %v", err, store)
	}
}

func TestWorkRunsAgainIfWhatItChangesHasChanged(t *testing.T) {
	store := memory{"list": "a"}
	err := Run(t.Context(), store, func(x *Txn) error {
		list, err := x.Get("list")
		if string(list) == "a" {
			store["list"] = "ab"
		}
		x.Put("list", "ann", []byte(string(list)+"c"))
		return err
	})
	if err != nil || store["list"] != "abc" {
		t.Errorf("the error is %v, and the list %q", err, store["list"])
	}
}
