package main

import "slices"

// results is the output of a run.
type results struct {
	Machine machine        `json:"machine"`
	CPU     []cpuResult    `json:"cpu,omitempty"`
	Held    []heldResult   `json:"held,omitempty"`
	Memory  []memoryResult `json:"memory,omitempty"`
	Soak    []memoryResult `json:"soak,omitempty"`
	Targets []target       `json:"targets,omitempty"`
	Trials  []trial        `json:"trials"`
}

// outcome is how the repeats of one plan went.
type outcome struct {
	Server  string `json:"server"`
	Players int    `json:"players"`
	// Measured counts the repeats that gave figures.
	Measured int `json:"measured"`
	// Held and GeneratorSaturated describe most of the repeats.
	Held               bool `json:"held"`
	GeneratorSaturated bool `json:"generator_saturated"`
}

type cpuResult struct {
	outcome
	MicrosPerFrame float64 `json:"cpu_us_per_frame"`
	Lowest         float64 `json:"lowest"`
	Highest        float64 `json:"highest"`
}

type memoryResult struct {
	outcome
	AfterSeconds      float64 `json:"after_seconds"`
	GrowthKBPerPlayer float64 `json:"own_growth_kb_per_player"`
	TotalKBPerPlayer  float64 `json:"rss_total_kb_per_player"`
}

type heldResult struct {
	Server  string `json:"server"`
	Players int    `json:"players"`
	Limit   limit  `json:"limit"`
}

// lowerBound says that the server was not shown to be the limit, and might hold more.
func (h heldResult) lowerBound() bool {
	return h.Limit != limitServer && h.Limit != limitBoth
}

func newOutcome(repeats []trial) outcome {
	mostly := func(matches func(trial) bool) bool { return 2*len(filter(repeats, matches)) > len(repeats) }
	return outcome{
		Server:             repeats[0].Server,
		Players:            repeats[0].Players,
		Measured:           len(filter(repeats, hasFigures)),
		Held:               mostly(func(result trial) bool { return result.Held }),
		GeneratorSaturated: mostly(trial.generatorSaturated),
	}
}

func newCPUResult(repeats []trial) cpuResult {
	costs := sortedFigures(repeats, func(result trial) float64 { return result.MicrosPerFrame })
	summary := cpuResult{outcome: newOutcome(repeats), MicrosPerFrame: median(costs)}
	if len(costs) > 0 {
		summary.Lowest, summary.Highest = costs[0], costs[len(costs)-1]
	}
	return summary
}

func newMemoryResult(plan plan, repeats []trial) memoryResult {
	growth := sortedFigures(repeats, func(result trial) float64 { return result.GrowthKBPerPlayer })
	total := sortedFigures(repeats, func(result trial) float64 { return result.TotalKBPerPlayer })
	return memoryResult{
		outcome:           newOutcome(repeats),
		AfterSeconds:      (plan.warmup + plan.window).Seconds(),
		GrowthKBPerPlayer: median(growth),
		TotalKBPerPlayer:  median(total),
	}
}

func hasFigures(result trial) bool {
	return result.Failure == ""
}

func sortedFigures(repeats []trial, figure func(trial) float64) []float64 {
	var figures []float64
	for _, result := range filter(repeats, hasFigures) {
		figures = append(figures, figure(result))
	}
	slices.Sort(figures)
	return figures
}

func median(sorted []float64) float64 {
	if len(sorted) == 0 {
		return 0
	}
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func filter[Item any](items []Item, keep func(Item) bool) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !keep(item) })
}

func find[Item any](items []Item, matches func(Item) bool) (found Item, ok bool) {
	if index := slices.IndexFunc(items, matches); index >= 0 {
		return items[index], true
	}
	return found, false
}
