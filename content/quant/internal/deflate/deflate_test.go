package deflate

import (
	"bytes"
	"compress/zlib"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func checkRoundTrip(t rapid.TB, data []byte) {
	t.Helper()
	reader, err := zlib.NewReader(bytes.NewReader(Compress(data)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) {
		t.Fatalf("%d bytes came back as %d, or changed: %v", len(data), len(got), err)
	}
}

func TestMixturesOfNoiseRunsAndCopiesComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		alphabet := rapid.IntRange(1, 256).Draw(t, "alphabet")
		var data []byte
		for range rapid.IntRange(0, 200).Draw(t, "pieces") {
			kind, distance := random.IntN(3), 1+random.IntN(len(data)+1)
			for range 1 + random.IntN(1<<random.IntN(13)) {
				switch {
				case kind == 0 || distance > len(data):
					data = append(data, byte(random.IntN(alphabet)))
				case kind == 1:
					data = append(data, data[len(data)-1])
				default:
					data = append(data, data[len(data)-distance])
				}
			}
		}
		checkRoundTrip(t, data)
	})
}

func TestEdgesOfTheFormat(t *testing.T) {
	for length := range 2*maxLength + 4 {
		checkRoundTrip(t, make([]byte, length))
	}
	noise := make([]byte, windowSize+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, period := range []int{windowSize - 1, windowSize, windowSize + 1} {
		checkRoundTrip(t, bytes.Repeat(noise[:period], 3))
	}
}

func TestSkewedCountsGiveACompleteCodeWithinTheLimit(t *testing.T) {
	counts := make([]int, 24)
	for number := range counts {
		counts[number] = 1 << number
	}
	lengths := huffmanCode(counts, maxCodeBits).lengths
	var filled float64
	for _, length := range lengths {
		filled += math.Ldexp(1, -length)
	}
	if slices.Max(lengths) > maxCodeBits || filled != 1 {
		t.Errorf("lengths %v fill %v of the code space", lengths, filled)
	}
}

func TestSpriteRowsAreSmallerThanWithZlib(t *testing.T) {
	var rings []byte
	for y := range 300 {
		for x := range 300 {
			rings = append(rings, byte(min(math.Hypot(float64(x-140), float64(y-120)), 110)/3))
		}
	}
	var standard bytes.Buffer
	writer, _ := zlib.NewWriterLevel(&standard, zlib.BestCompression)
	_, _ = writer.Write(rings)
	_ = writer.Close()
	if size := len(Compress(rings)); size >= standard.Len() {
		t.Errorf("%d bytes, and %d with zlib", size, standard.Len())
	}
}
