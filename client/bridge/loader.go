package bridge

import "github.com/tickwell/tickwell/client/loader"

// The cameras of a frame's request.
const (
	sameCamera = iota
	rectangle
	frustumFromMinusOne
	frustumFromZero
)

const (
	numberSize = 4
	matrixSize = 16
	// A placement is an id, a centre and extents.
	placementSize = 7 * numberSize
)

var cameraNumbers = [...]int{rectangle: 4, frustumFromMinusOne: matrixSize + 3, frustumFromZero: matrixSize + 3}

// pictures is what the bridge's callers know as a loader.
type pictures struct {
	core   *Core
	loader *loader.Loader
	// told is what the caller last heard of each avatar.
	told map[loader.ID]picture
	// settled says that told is up to date. A picture changes only with a task, or a call other than for one.
	settled bool
}

type picture struct {
	state loader.State
	job   loader.Job
}

func (c *Core) newLoader(request []byte) (object, error) {
	var wish struct {
		Start, Floor, Ceiling, Attempts                         int
		Margin                                                  float32
		SlowLoadMs, SlowFrameMs, BudgetMs, TimeoutMs, BackoffMs float64
	}
	if err := decode(request, &wish); err != nil {
		return nil, err
	}
	return &pictures{core: c, told: map[loader.ID]picture{}, loader: loader.New(loader.Config{
		Start: wish.Start, Floor: wish.Floor, Ceiling: wish.Ceiling, Attempts: wish.Attempts, Margin: wish.Margin,
		SlowLoad: milliseconds(wish.SlowLoadMs), SlowFrame: milliseconds(wish.SlowFrameMs), Budget: milliseconds(wish.BudgetMs),
		Timeout: milliseconds(wish.TimeoutMs), Backoff: milliseconds(wish.BackoffMs),
	})}, nil
}

func (p *pictures) call(method, request []byte) ([]byte, error) {
	switch string(method) {
	case "frame":
		return p.frame(request)
	case "next":
		return p.next(), nil
	}
	switch p.settled = false; string(method) {
	case "want":
		return nil, p.want(request)
	case "drop":
		return nil, withNumber(request, func(id int32) error {
			p.loader.Drop(loader.ID(id))
			delete(p.told, loader.ID(id))
			return nil
		})
	case "done":
		return nil, report(request, p.loader.Done)
	case "fail":
		return nil, report(request, p.loader.Fail)
	case "reject":
		return nil, report(request, p.loader.Reject)
	case "reload":
		p.loader.Reload()
		return nil, nil
	}
	return nil, errNoMethod
}

func (*pictures) close() {}

func report(request []byte, end func(loader.Job)) error {
	return withNumber(request, func(job int32) error {
		end(loader.Job(job))
		return nil
	})
}

func (p *pictures) want(request []byte) error {
	var wish struct {
		ID  loader.ID
		URL string
		Own bool
	}
	if err := decode(request, &wish); err != nil {
		return err
	}
	if wish.Own {
		p.loader.WantOwn(wish.ID, wish.URL)
	} else {
		p.loader.Want(wish.ID, wish.URL)
	}
	if _, known := p.told[wish.ID]; !known {
		p.told[wish.ID] = picture{}
	}
	return nil
}

func (p *pictures) frame(request []byte) ([]byte, error) {
	if len(request) == 0 || int(request[0]) >= len(cameraNumbers) {
		return nil, badCall("a frame must begin with a camera's number, 0 to %d", len(cameraNumbers)-1)
	}
	camera, rest := request[0], request[1:]
	if placements := len(rest) - cameraNumbers[camera]*numberSize; placements < 0 || placements%placementSize != 0 {
		return nil, badCall("a frame of %d bytes is not camera %d and placements of %d bytes", len(request), camera, placementSize)
	}
	var numbers [matrixSize + 3]float32
	rest = readFloats(numbers[:cameraNumbers[camera]], rest)
	switch matrix, eye := [matrixSize]float32(numbers[:]), vector(numbers[matrixSize:]); camera {
	case sameCamera:
	case rectangle:
		p.loader.Look(loader.Rectangle(numbers[0], numbers[1], numbers[2], numbers[3]))
	case frustumFromMinusOne:
		p.loader.Look(loader.Frustum(matrix, loader.MinusOneToOne, eye))
	case frustumFromZero:
		p.loader.Look(loader.Frustum(matrix, loader.ZeroToOne, eye))
	}
	for len(rest) > 0 {
		id := loader.ID(flat.Uint32(rest))
		rest = readFloats(numbers[:6], rest[numberSize:])
		p.loader.Place(id, loader.Bounds{Center: vector(numbers[:]), Extents: vector(numbers[3:])})
	}
	p.loader.Frame(p.core.config.Host.Now())
	return p.next(), nil
}

func vector(numbers []float32) loader.Vector {
	return loader.Vector{X: numbers[0], Y: numbers[1], Z: numbers[2]}
}

func (p *pictures) next() []byte {
	task, found := p.loader.Next(p.core.config.Host.Now())
	reply := append(p.core.reply[:0], byte(task.Step))
	if found {
		p.settled = false
		return p.core.keep(append(appendInt32(reply, int32(task.Job)), task.URL...))
	}
	stats := p.loader.Stats()
	for _, count := range [...]int{stats.Queued, stats.Loading, stats.Ready, stats.Broken, stats.Limit} {
		reply = appendInt32(reply, int32(count))
	}
	if p.settled {
		return p.core.keep(reply)
	}
	p.settled = true
	for id, told := range p.told {
		if state, job := p.loader.Picture(id); told != (picture{state, job}) {
			p.told[id] = picture{state, job}
			reply = appendInt32(append(appendInt32(reply, int32(id)), byte(state)), int32(job))
		}
	}
	return p.core.keep(reply)
}
