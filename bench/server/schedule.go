package main

import (
	"context"
	"log"
	"slices"
	"time"
)

// schedule decides which trials to run, and in what order.
type schedule struct {
	options
	runTrial func(context.Context, plan) (trial, error)
	began    time.Time
	trials   []trial
}

func newSchedule(chosen options, runTrial func(context.Context, plan) (trial, error)) *schedule {
	return &schedule{options: chosen, runTrial: runTrial, began: time.Now()}
}

func (s *schedule) run(ctx context.Context) (results, error) {
	var measured results
	if err := s.runRepeats(ctx); err != nil {
		return measured, err
	}
	if s.wants(partCPU) || s.wants(partTanks) {
		for _, plan := range s.repeatedPlans() {
			measured.CPU = append(measured.CPU, newCPUResult(s.trialsLike(plan)))
		}
	}
	if s.wants(partMemory) {
		for _, relay := range s.relays() {
			plan := s.plan(relay, s.lightestLoad())
			measured.Memory = append(measured.Memory, newMemoryResult(plan, s.trialsLike(plan)))
		}
	}
	var err error
	if s.wants(partHeld) {
		if measured.Held, err = s.searchHeld(ctx); err != nil {
			return measured, err
		}
	}
	if s.wants(partMemory) && s.soak > 0 {
		if measured.Soak, err = s.runSoaks(ctx); err != nil {
			return measured, err
		}
	}
	measured.Trials = s.trials
	measured.Targets = checkTargets(measured, s.heaviestLoad())
	return measured, nil
}

func (s *schedule) plan(server *contestant, players int) plan {
	return plan{server: server, players: players, warmup: max(s.warmup, server.minWarmup), window: s.window}
}

// repeatedPlans is one round of the trials whose medians are reported. The parts share them.
func (s *schedule) repeatedPlans() []plan {
	var plans []plan
	for _, players := range slices.Compact(slices.Sorted(slices.Values(s.players))) {
		for _, relay := range s.relays() {
			forMemory := s.wants(partMemory) && players == s.lightestLoad()
			if s.wants(partCPU) || forMemory {
				plans = append(plans, s.plan(relay, players))
			}
		}
	}
	players := tankPlayers(s.heaviestLoad())
	for _, game := range s.tankGames() {
		plans = append(plans, s.plan(game, players))
		if floor := s.plan(game.floor, players); !slices.Contains(plans, floor) {
			plans = append(plans, floor)
		}
	}
	return plans
}

func (s *schedule) runRepeats(ctx context.Context) error {
	for range s.repeats {
		for _, plan := range s.repeatedPlans() {
			// An overloaded server is slow to join, and its figure is marked as not held anyway.
			earlier := s.trialsLike(plan)
			if len(earlier) > 0 && earlier[0].hopeless() {
				continue
			}
			if _, err := s.try(ctx, plan); err != nil {
				return err
			}
		}
	}
	return nil
}

// searchHeld advances every server's search by one trial at a time.
func (s *schedule) searchHeld(ctx context.Context) ([]heldResult, error) {
	searches := map[*contestant]*search{}
	for _, relay := range s.relays() {
		searches[relay] = newSearch(s.maxPlayers, s.trialsOf(relay))
	}
	for searching := true; searching; {
		searching = false
		for _, relay := range s.relays() {
			players, ok := searches[relay].next()
			if !ok {
				continue
			}
			result, err := s.try(ctx, s.plan(relay, players))
			if err != nil {
				return nil, err
			}
			searches[relay].record(result)
			searching = true
		}
	}
	var found []heldResult
	for _, relay := range s.relays() {
		ended := searches[relay]
		found = append(found, heldResult{Server: relay.name, Players: ended.held, Limit: ended.limit()})
	}
	return found, nil
}

func (s *schedule) runSoaks(ctx context.Context) ([]memoryResult, error) {
	var found []memoryResult
	for _, relay := range s.relays() {
		if !relay.soaks {
			continue
		}
		log.Printf("running %s for %v", relay.name, s.soak)
		soak := plan{server: relay, players: s.heaviestLoad(), warmup: s.soak - s.window, window: s.window}
		result, err := s.try(ctx, soak)
		if err != nil {
			return nil, err
		}
		found = append(found, newMemoryResult(soak, []trial{result}))
	}
	return found, nil
}

func (s *schedule) try(ctx context.Context, plan plan) (trial, error) {
	result, err := s.runTrial(ctx, plan)
	if err != nil {
		return trial{}, err
	}
	s.trials = append(s.trials, result)
	log.Printf("%6v  %v", time.Since(s.began).Round(time.Second), result)
	return result, nil
}

func (s *schedule) trialsOf(server *contestant) []trial {
	return filter(s.trials, func(result trial) bool { return result.Server == server.name })
}

func (s *schedule) trialsLike(plan plan) []trial {
	return filter(s.trialsOf(plan.server), func(result trial) bool { return result.Players == plan.players })
}
