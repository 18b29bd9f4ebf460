package backlog

import "testing"

func TestARequestOfVersion1OpensParsed(t *testing.T) {
	r, err := Unseal[Request]([]byte(`{"v":1,"body":{"event":{"id":"7","type":"said","content":{"text":"/Solve /r b","file":{"problem":"Too large."}}}}}`))
	if ev := r.Event; err != nil || ev.Command != "solve" || ev.Content.Text != "/r b" || ev.Content.File.Problem.String() != "Too large." {
		t.Errorf("got %+v and %v", ev, err)
	}
}
