package workload

// A generator writes a line containing one of these words to standard error as its window opens and closes.
const (
	WindowOpened = "measuring"
	WindowClosed = "measured"
)

// HealthPath answers 200 once a server is ready.
const HealthPath = "/healthz"

// Report is the JSON object that a generator prints as it exits. Rates are per player.
type Report struct {
	Players            int     `json:"players"`
	FramesPerSecond    float64 `json:"frames_per_second"`
	GapP99Milliseconds float64 `json:"gap_p99_ms"`
	GapMaxMilliseconds float64 `json:"gap_max_ms,omitempty"`
	BytesDownPerSecond float64 `json:"bytes_down_per_second"`
	Desyncs            int     `json:"desyncs"`
	Resumed            int     `json:"resumed"`
	Dropped            int     `json:"dropped"`

	// InputsPerFrame equals Seats when rooms are full and no input is lost. A generator may leave it out.
	InputsPerFrame float64 `json:"inputs_per_frame,omitempty"`
	// Saturated says that the generator fell behind its own schedule. A generator may leave it out.
	Saturated bool `json:"saturated,omitempty"`
}
