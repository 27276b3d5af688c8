// Package bridge is the client core as other languages call it: objects behind
// handles, with methods that take bytes and give bytes. docs/bridge.md lists
// them. Package library exports a [Core] to C and from WebAssembly.
package bridge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"runtime/debug"
	"strings"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

const (
	// protocol rises when a binding would misread the core.
	protocol = 1
	// maxHandles is reached only by a program that forgets to close them.
	maxHandles = 4096
	// MaxRequest bounds a request. The longest in use is a relay's saved state.
	MaxRequest = 16 << 20
)

// The codes that the bridge adds to those of package match.
const (
	codeBadHandle   match.Code = "bad_handle"
	codeBadCall     match.Code = "bad_call"
	codeTypesDiffer match.Code = "types_differ"
	codePanic       match.Code = "panic"
	codeFailed      match.Code = "failed"
)

// Game is a sim.Game of any types.
type Game interface {
	Compile(content fs.FS) (*sim.Rules, error)
}

// Config describes a core.
type Config struct {
	// Games may be empty, which leaves relays, loaders and updaters.
	Games []Game
	// Content is what the games load, unless they are given an updater's. It may be nil.
	Content fs.FS

	Host client.Host
	// Keeping returns Host with a place to keep a player's identity.
	Keeping func(place string) (client.Host, error)
	// Storage returns an updater's cache.
	Storage func(folder string) (update.Storage, error)
}

// Core holds the objects of one program. Use it from one goroutine.
type Core struct {
	config     Config
	embedded   *content
	objects    map[int32]object
	lastHandle int32
	// reply is reused by the methods that are called for every picture.
	reply []byte
}

// object is what a handle names. The bytes of a request are not its to keep.
type object interface {
	call(method, request []byte) (reply []byte, err error)
	close()
}

// New returns a core.
func New(config Config) *Core {
	return &Core{config: config, embedded: &content{files: config.Content, games: config.Games}, objects: map[int32]object{}}
}

// Call runs a method. The reply is good until the next call. If the call failed,
// even by a panic, the reply is a match.Refusal as JSON.
func (c *Core) Call(handle int32, method, request []byte) (reply []byte, ok bool) {
	reply, err := c.dispatch(handle, method, request)
	if errors.Is(err, errNoMethod) {
		err = badCall("handle %d is a %s, which has no method %.40q", handle, kindOf(c.objects[handle]), method)
	}
	if err != nil {
		reply, _ = json.Marshal(refusalOf(err)) // It has only strings and a number.
	}
	return reply, err == nil
}

var errNoMethod = errors.New("no such method")

func (c *Core) dispatch(handle int32, method, request []byte) (reply []byte, err error) {
	defer catch(&err)
	switch target := c.objects[handle]; {
	case len(request) > MaxRequest:
		return nil, badCall("the request has over %d bytes", MaxRequest)
	case handle == 0:
		return c.call(method, request)
	case target == nil:
		return nil, match.Refuse(codeBadHandle, "handle %d is closed, or never was one", handle)
	case string(method) == "close":
		c.close(handle)
		return nil, nil
	default:
		return target.call(method, request)
	}
}

func (c *Core) call(method, request []byte) ([]byte, error) {
	switch string(method) {
	case "hello":
		return json.Marshal(map[string]int{"protocol": protocol, "handles": len(c.objects)})
	case "reset":
		for handle := range c.objects {
			c.close(handle)
		}
		return nil, nil
	case "pictureSize":
		size, err := stage.PictureSize(request)
		return fmt.Appendf(nil, `{"width":%d,"height":%d}`, size.X, size.Y), err
	case "client":
		return c.open(request, c.newPlayer)
	case "loader":
		return c.open(request, c.newLoader)
	case "updater":
		return c.open(request, c.newUpdater)
	}
	return c.embedded.call(method, request)
}

// open replies with the handle of a new object.
func (c *Core) open(request []byte, construct func(request []byte) (object, error)) ([]byte, error) {
	if len(c.objects) >= maxHandles || c.lastHandle == math.MaxInt32 {
		return nil, badCall("%d handles are open; close those that are no longer in use", len(c.objects))
	}
	made, err := construct(request)
	if err != nil {
		return nil, err
	}
	c.lastHandle++
	c.objects[c.lastHandle] = made
	return json.Marshal(c.lastHandle)
}

func (c *Core) close(handle int32) {
	closing := c.objects[handle]
	delete(c.objects, handle)
	closing.close()
}

func kindOf(target object) string {
	switch target.(type) {
	case *player:
		return "client"
	case *session:
		return "session"
	case *pictures:
		return "loader"
	case *updater:
		return "updater"
	case *content:
		return "release's content"
	}
	return "core"
}

// decode reads a JSON request, and takes an empty one for null.
func decode(request []byte, into any) error {
	if len(request) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(request))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return badCall("the request cannot be read: %v", err)
	}
	return nil
}

// withNumber runs a method whose request is one integer.
func withNumber(request []byte, run func(number int32) error) error {
	var number *int32
	if err := decode(request, &number); err != nil {
		return err
	}
	if number == nil {
		return badCall("the request must be a number")
	}
	return run(*number)
}

func badCall(format string, arguments ...any) error {
	return match.Refuse(codeBadCall, format, arguments...)
}

func refusalOf(err error) *match.Refusal {
	if refusal, is := errors.AsType[*match.Refusal](err); is || err == nil {
		return refusal
	}
	return match.Refuse(codeFailed, "%v", err)
}

// catch, when deferred, turns a panic into an error.
func catch(err *error) {
	if reason := recover(); reason != nil {
		*err = panicked(reason)
	}
}

func panicked(reason any) error {
	const longestTrace = 2000
	trace := string(debug.Stack())
	if _, below, found := strings.Cut(trace, "\npanic("); found {
		trace = "panic(" + below
	}
	return &match.Refusal{Code: codePanic, Message: fmt.Sprintf("%v\n%.*s", reason, longestTrace, trace)}
}
