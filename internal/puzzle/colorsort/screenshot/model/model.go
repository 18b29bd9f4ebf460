// Package model finds tubes and cells with two small trained networks. The
// finder looks at a whole picture for the places where tubes or poles stand. The
// inspector looks closely at those, and says what each is and where its cells lie.
//
// Neither names a colour, and neither is believed until the colours that lie at
// those points add up. Package lesson draws the scenes that they learnt from,
// and its train.py defines the layers that are run here.
package model

import (
	_ "embed"
	"sync"

	"github.com/unstuck/unstuck/internal/vision/neural"
)

var (
	//go:embed finder.weights
	finderFile []byte
	//go:embed inspector.weights
	inspectorFile []byte

	finderLayers, inspectorLayers = loadOnce(finderFile), loadOnce(inspectorFile)
)

func loadOnce(file []byte) func() network {
	return sync.OnceValue(func() network {
		layers, err := neural.Load(file)
		if err != nil {
			panic(err) // the file is compiled in
		}
		return layers
	})
}

// A network is the layers that have yet to run.
type network []neural.Layer

func (n *network) next() neural.Layer {
	layer := (*n)[0]
	*n = (*n)[1:]
	return layer
}

// input scales a view's bytes as they were scaled in training.
func input(f Frame, view []uint8) neural.Tensor {
	t := neural.NewTensor(f.Rows, f.Columns, Channels)
	for i, v := range view {
		if i%Channels == Channels-1 {
			t.Values[i] = float32(v) / 128
		} else {
			t.Values[i] = (float32(v) - 128) / 64
		}
	}
	return t
}
