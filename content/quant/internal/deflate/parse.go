package deflate

import (
	"math"
	"slices"
)

const (
	// passes is how often prices and tokens are worked out from each other.
	passes = 2
	// surelyUseful is the shortest match that the first guess takes. Shorter ones
	// often cost more than their literals, and once they look cheap they stay.
	surelyUseful = 6
)

// prices are what symbols cost in bits, their extra bits included.
type prices struct {
	literals  [literalSymbols]float32
	lengths   [maxLength + 1]float32
	distances [distanceSymbols]float32
}

func pricesOf(counts *usage) *prices {
	var result prices
	entropies(result.literals[:], counts.literals[:])
	entropies(result.distances[:], counts.distances[:])
	for length := minLength; length <= maxLength; length++ {
		coded := lengthSymbol(length)
		result.lengths[length] = result.literals[coded.number] + float32(coded.extraBits)
	}
	return &result
}

func entropies(bits []float32, counts []int) {
	// An unused symbol is dear, since it must also be added to the block's header.
	const unusedCount, shortestCode = 0.25, 1
	total := len(counts)
	for _, count := range counts {
		total += count
	}
	for number, count := range counts {
		bits[number] = float32(max(math.Log2(float64(total)/max(float64(count), unusedCount)), shortestCode))
	}
}

// guessTokens takes matches greedily, to give the first pass its prices.
func (g *graph) guessTokens() {
	g.tokens = g.tokens[:0]
	var covered int32
	for index, at := range g.nodes[:len(g.nodes)-1] {
		if at.position < covered {
			continue
		}
		choice := token{length: 1, literal: at.literal}
		if end := g.nodes[index+1].firstMatch; end > at.firstMatch && int(g.matches[end-1].length) >= surelyUseful {
			choice = g.matches[end-1]
		}
		g.tokens = append(g.tokens, choice)
		covered = at.position + int32(choice.length)
	}
}

// parse returns the tokens of the block. Prices depend on the tokens and tokens
// on the prices, so it goes round more than once.
func (g *graph) parse() []token {
	g.guessTokens()
	for range passes {
		g.findCheapest(pricesOf(usageOf(g.tokens)))
		g.collectTokens()
	}
	return g.tokens
}

// findCheapest is a shortest-path search, from the end of the block backwards.
func (g *graph) findCheapest(price *prices) {
	nodes := g.nodes
	for index := range slices.Backward(nodes[:len(nodes)-1]) {
		from, next := &nodes[index], index+1
		cost, choice := float32(math.MaxFloat32), token{length: 1, literal: from.literal}
		if nodes[next].position == from.position+1 {
			cost = nodes[next].cost + price.literals[from.literal]
		}
		// A match may be cut short at any node that the nearer matches did not reach.
		for _, match := range g.matches[from.firstMatch:nodes[next].firstMatch] {
			coded := distanceSymbol(int(match.distance))
			distancePrice := price.distances[coded.number] + float32(coded.extraBits)
			for ; next < len(nodes); next++ {
				length := nodes[next].position - from.position
				if length > int32(match.length) {
					break
				}
				if total := nodes[next].cost + distancePrice + price.lengths[length]; total < cost && length >= minLength {
					cost, choice = total, token{length: uint16(length), distance: match.distance}
				}
			}
		}
		from.cost, from.choice = cost, choice
	}
}

func (g *graph) collectTokens() {
	g.tokens = g.tokens[:0]
	position := g.nodes[0].position
	for index := range len(g.nodes) - 1 {
		if at := &g.nodes[index]; at.position == position {
			g.tokens = append(g.tokens, at.choice)
			position += int32(at.choice.length)
		}
	}
}
