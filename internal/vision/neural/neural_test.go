package neural

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A plainLayer is a layer as its file describes it.
type plainLayer struct {
	shape
	biases  []float32
	weights []int16
}

func randomLayer(r *rand.Rand) plainLayer {
	upTo := func(n int) uint16 { return uint16(1 + r.IntN(n)) }
	l := plainLayer{shape: shape{
		Inputs: upTo(9), Outputs: upTo(20), Size: [2]uint16{upTo(3), upTo(3)}, Stride: [2]uint16{upTo(2), upTo(2)},
		Padding: [2]uint16{upTo(3) - 1, upTo(3) - 1}, Spread: upTo(2), Unit: 1.0 / 1000,
	}}
	for range l.Outputs {
		l.biases = append(l.biases, r.Float32())
	}
	for range l.Size[0] * l.Size[1] * l.Inputs * l.Outputs {
		l.weights = append(l.weights, int16(r.IntN(2000)-1000))
	}
	return l
}

func (l plainLayer) file(tb testing.TB) []byte {
	var file bytes.Buffer
	for _, part := range []any{l.shape, l.biases, l.weights} {
		if err := binary.Write(&file, binary.LittleEndian, part); err != nil {
			tb.Fatal(err)
		}
	}
	return file.Bytes()
}

// output is one value of the convolution, by its definition.
func (l plainLayer) output(in Tensor, row, column, output int) float32 {
	sum := l.biases[output]
	for tap := range int(l.Size[0] * l.Size[1]) {
		y := row*int(l.Stride[0]) - int(l.Padding[0]) + tap/int(l.Size[1])*int(l.Spread)
		x := column*int(l.Stride[1]) - int(l.Padding[1]) + tap%int(l.Size[1])*int(l.Spread)
		for channel := 0; channel < in.Channels && y >= 0 && y < in.Rows && x >= 0 && x < in.Columns; channel++ {
			sum += in.At(y, x)[channel] * l.Unit * float32(l.weights[(tap*in.Channels+channel)*int(l.Outputs)+output])
		}
	}
	return sum
}

func TestApplyIsAConvolution(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 0))
		plain := randomLayer(r)
		layers, err := Load(plain.file(t))
		if err != nil || len(layers) != 1 {
			t.Fatalf("seed %d: %d layers, %v", seed, len(layers), err)
		}
		in := NewTensor(5+r.IntN(4), 5+r.IntN(4), int(plain.Inputs))
		for i := range in.Values {
			in.Values[i] = float32(r.IntN(2)) * (2*r.Float32() - 1)
		}
		out := layers[0].Apply(in)
		if last := (out.Rows-1)*int(plain.Stride[0]) + int((plain.Size[0]-1)*plain.Spread); last >= in.Rows+2*int(plain.Padding[0]) || last+int(plain.Stride[0]) < in.Rows+2*int(plain.Padding[0]) {
			t.Errorf("seed %d: %d rows from %d, for %+v", seed, out.Rows, in.Rows, plain.shape)
		}
		for i, got := range out.Values {
			point := i / out.Channels
			if want := plain.output(in, point/out.Columns, point%out.Columns, i%out.Channels); math.Abs(float64(got-want)) > 0.04 {
				t.Fatalf("seed %d: value %d is %v, want %v", seed, i, got, want)
			}
		}
	}
}

func TestTensors(t *testing.T) {
	grid := func() Tensor { return Tensor{2, 2, 1, []float32{1, -2, 3, 4}} }
	for name, c := range map[string]struct {
		got  Tensor
		want []float32
	}{
		"rectified":  {grid().Rectify(), []float32{1, 0, 3, 4}},
		"transposed": {grid().Transposed(), []float32{1, 3, -2, 4}},
		"stretched":  {grid().Add(Tensor{1, 2, 1, []float32{10, 20}}), []float32{11, 18, 13, 24}},
		"pooled":     {Pool(grid().Rectify().Points()), []float32{2, 4}},
	} {
		if !slices.Equal(c.got.Values, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got.Values, c.want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	file := randomLayer(rand.New(rand.NewPCG(1, 0))).file(f)
	f.Add(file)
	f.Add(file[:len(file)-1])
	f.Fuzz(func(t *testing.T, file []byte) {
		if layers, err := Load(file); err == nil && len(layers) > 0 {
			if _, err := Load(file[:len(file)-1]); err == nil {
				t.Error("a file that is cut short loads too")
			}
		}
	})
}

// The sums are largest where the input is parallel to the weights.
func TestSumsDoNotOverflow(t *testing.T) {
	const inputs = 576
	plain := plainLayer{shape: shape{Inputs: inputs, Outputs: 3, Size: [2]uint16{1, 1}, Stride: [2]uint16{1, 1}, Spread: 1, Unit: 1}, biases: make([]float32, 3)}
	plain.weights = slices.Repeat([]int16{1, -1, 1}, inputs)
	layers, err := Load(plain.file(t))
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range layers[0].Apply(Tensor{1, 1, inputs, slices.Repeat([]float32{1}, inputs)}).Values {
		if want := float64(inputs * plain.weights[i]); math.Abs(float64(got)/want-1) > 0.03 {
			t.Errorf("output %d is %v, want %v", i, got, want)
		}
	}
}
