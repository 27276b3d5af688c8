package main

import (
	"fmt"
	"time"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

const (
	maxGapMilliseconds = 100
	// A process that uses this much of its core has no room for the bursts in its work.
	saturatedShare = 0.9
	bytesPerKB     = 1000
)

// plan is one server under one load.
type plan struct {
	server         *contestant
	players        int
	warmup, window time.Duration
	allAtOnce      bool
}

// trial is what came of a plan. When Failure is set there are no figures.
type trial struct {
	Server  string `json:"server"`
	Players int    `json:"players"`
	Failure string `json:"failure,omitempty"`
	Held    bool   `json:"held"`

	MicrosPerFrame     float64         `json:"cpu_us_per_frame"`
	ServerCoreShare    float64         `json:"server_core_share"`
	GeneratorCoreShare float64         `json:"generator_core_share"`
	GrowthKBPerPlayer  float64         `json:"own_growth_kb_per_player"`
	TotalKBPerPlayer   float64         `json:"rss_total_kb_per_player"`
	Report             workload.Report `json:"report"`

	// idle is from before the generator started, and opened and closed from the window's edges.
	idle, opened, closed sample
}

func newTrial(plan plan, report workload.Report, idle, opened, closed sample) trial {
	result := trial{Server: plan.server.name, Players: plan.players, Report: report, idle: idle, opened: opened, closed: closed}
	framesPerSecond := report.FramesPerSecond * float64(report.Players)
	if framesPerSecond == 0 {
		result.Failure = "no frames were delivered"
		return result
	}
	elapsed := closed.at.Sub(opened.at).Seconds()
	result.ServerCoreShare = (closed.serverCPU - opened.serverCPU).Seconds() / elapsed
	result.GeneratorCoreShare = (closed.generatorCPU - opened.generatorCPU).Seconds() / elapsed
	result.MicrosPerFrame = result.ServerCoreShare * float64(time.Second/time.Microsecond) / framesPerSecond
	result.GrowthKBPerPlayer = float64(closed.serverResident-idle.serverResident) / bytesPerKB / float64(plan.players)
	result.TotalKBPerPlayer = float64(closed.serverResident+closed.serverFiles) / bytesPerKB / float64(plan.players)

	everyonePlayed := report.Players == plan.players && report.Dropped == 0 && report.Desyncs == 0
	onTime := report.FramesPerSecond >= plan.server.minRate && report.GapP99Milliseconds < maxGapMilliseconds
	// A generator that fell behind did not apply the load that it was asked for.
	result.Held = everyonePlayed && onTime && !report.Saturated
	return result
}

func (t trial) serverSaturated() bool {
	return t.ServerCoreShare >= saturatedShare
}

func (t trial) generatorSaturated() bool {
	return t.GeneratorCoreShare >= saturatedShare
}

// generatorDisturbed means that the generator fell behind without using its core, so something else did.
func (t trial) generatorDisturbed() bool {
	return t.Report.Saturated && !t.generatorSaturated()
}

// hopeless tells a miss that would happen again from one that may be the machine's noise.
func (t trial) hopeless() bool {
	return t.Failure != "" || !t.Held && (t.serverSaturated() || t.generatorSaturated())
}

func (t trial) String() string {
	subject := fmt.Sprintf("%-14s %5d players:", t.Server, t.Players)
	if t.Failure != "" {
		return subject + " failed: " + t.Failure
	}
	line := fmt.Sprintf("%s %5.1f µs/frame, %5.2f Hz, p99 gap %3.0f ms, server %3.0f%%, generator %3.0f%%",
		subject, t.MicrosPerFrame, t.Report.FramesPerSecond, t.Report.GapP99Milliseconds,
		100*t.ServerCoreShare, 100*t.GeneratorCoreShare)
	if t.Report.Dropped+t.Report.Desyncs > 0 {
		line += fmt.Sprintf(", %d dropped, %d desyncs", t.Report.Dropped, t.Report.Desyncs)
	}
	if t.generatorSaturated() {
		line += ", generator saturated"
	}
	if t.generatorDisturbed() {
		line += ", generator delayed by other work"
	}
	if !t.Held {
		line += ", not held"
	}
	return line
}
