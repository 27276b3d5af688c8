package main

// ladderStep is the resolution of the search for players held: fifty rooms.
const ladderStep = 300

// limit says what ended a search.
type limit string

const (
	limitServer    limit = "server"
	limitGenerator limit = "generator"
	limitBoth      limit = "server and generator"
	limitDisturbed limit = "other work on the machine"
	limitFailure   limit = "a failed trial"
	limitLadder    limit = "--max-players"
)

// search bisects a ladder of loads between the most that was held and the least that was not.
type search struct {
	maxPlayers int
	held       int
	missed     *trial // nil until a load is missed
	// doubted is a load that missed once with CPU to spare, and so gets a second try.
	doubted int
}

// next returns the load to try, or false when the search is over.
func (s *search) next() (players int, ok bool) {
	if s.doubted > 0 {
		return s.doubted, true
	}
	lowest, highest := s.held/ladderStep+1, s.maxPlayers/ladderStep
	if s.missed != nil {
		highest = min(highest, (s.missed.Players-1)/ladderStep)
	}
	return (lowest + highest) / 2 * ladderStep, lowest <= highest
}

// record takes the outcome of the load that next returned.
func (s *search) record(result trial) {
	firstTry := s.doubted == 0
	s.doubted = 0
	switch {
	case result.Held:
		s.held = result.Players
	case firstTry && !result.hopeless():
		s.doubted = result.Players
	default:
		s.missed = &result
	}
}

// newSearch starts from the trials that a server has already run.
func newSearch(maxPlayers int, earlier []trial) *search {
	begun := &search{maxPlayers: maxPlayers}
	for _, result := range earlier {
		if result.Held {
			begun.held = max(begun.held, result.Players)
		}
	}
	for _, result := range earlier {
		lowerMiss := begun.missed == nil || result.Players < begun.missed.Players
		if result.hopeless() && result.Players > begun.held && lowerMiss {
			begun.missed = &result
		}
	}
	return begun
}

func (s *search) limit() limit {
	switch {
	case s.missed == nil || s.missed.Players > s.maxPlayers:
		return limitLadder
	case s.missed.Failure != "":
		return limitFailure
	case s.missed.generatorDisturbed() && !s.missed.serverSaturated():
		return limitDisturbed
	case !s.missed.generatorSaturated():
		return limitServer
	case s.missed.serverSaturated():
		return limitBoth
	default:
		return limitGenerator
	}
}
