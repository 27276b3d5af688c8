package deflate

const (
	// blockNodes ends a block soon enough for its codes to follow the image, and bounds memory.
	blockNodes = 1 << 14
	// Of a match of longMatch bytes or more, only lookAround positions at each end
	// are searched. Doubling either saves about 1% of the bytes for a fifth more time.
	longMatch, lookAround = 32, 4
)

// graph holds the ways to code one block: its nodes are the positions at which a
// token may begin, and its last node is the block's end.
type graph struct {
	nodes   []node
	matches []token
	tokens  []token
}

type node struct {
	position int32
	// firstMatch is where this node's matches begin, and the previous node's end.
	firstMatch int32
	// cost and choice describe the cheapest way from here to the end.
	cost    float32
	choice  token
	literal byte
}

// build fills the graph from start, and returns where the block ends. The middle
// of a long match gets no nodes: a match that begins there and reaches further
// is found again near the end.
func (g *graph) build(finder *matchFinder, start int) (end int) {
	g.nodes, g.matches = g.nodes[:0], g.matches[:0]
	position := start
	// Once position passes leaveAfter, it skips to just before reach.
	var reach, leaveAfter int
	for position < len(finder.data) && len(g.nodes) < blockNodes {
		first := len(g.matches)
		g.nodes = append(g.nodes, node{position: int32(position), firstMatch: int32(first), literal: finder.data[position]})
		g.matches = finder.appendMatches(g.matches, position)
		if len(g.matches) > first {
			if length := int(g.matches[len(g.matches)-1].length); length >= longMatch {
				if reach == 0 {
					leaveAfter = position + lookAround
				}
				reach = max(reach, position+length)
			}
		}
		position++
		if reach > 0 && position > leaveAfter {
			position, reach = max(position, reach-lookAround), 0
		}
	}
	g.nodes = append(g.nodes, node{position: int32(position), firstMatch: int32(len(g.matches))})
	return position
}
