package vet

import (
	"go/types"
	"slices"
	"strings"
)

const (
	mapOrder     = "a map's order is random; keep the items in an array or a sim.Pool, or range over slices.Sorted(maps.Keys(m))"
	clock        = "every machine has its own clock; count frame.Tick"
	randomNumber = "every machine draws other numbers; keep a fixed.Rand in the world, seeded with setup.Seed"
	unstableSort = "equal items may end in any order; use slices.SortStableFunc"
	goroutine    = "a goroutine runs in no fixed order; call the function instead"
	exit         = "it would end every match on the server; panic, which ends this one alone"
	machine      = "it differs between machines; put the value in the game's content, and read it in Load"
)

// unsafeNames says why rules must not use a part of the standard library.
var unsafeNames = map[string]string{
	"time.Now": clock, "time.Since": clock, "time.Until": clock, "time.Sleep": clock, "time.After": clock,
	"time.AfterFunc": clock, "time.Tick": clock, "time.NewTimer": clock, "time.NewTicker": clock, "time.Local": machine,

	"maps.All": mapOrder, "maps.Keys": mapOrder, "maps.Values": mapOrder, "(*sync.Map).Range": mapOrder,
	"(reflect.Value).MapKeys": mapOrder, "(reflect.Value).MapRange": mapOrder,

	"sort.Slice": unstableSort, "sort.Sort": unstableSort, "slices.SortFunc": unstableSort, "slices.SortedFunc": unstableSort,

	"(*sync.WaitGroup).Go": goroutine,

	"os.Getenv": machine, "os.LookupEnv": machine, "os.ReadFile": machine, "os.Open": machine, "os.Args": machine,
	"runtime.NumCPU": machine,

	"os.Exit": exit, "log.Fatal": exit, "log.Fatalf": exit, "log.Fatalln": exit, "runtime.Goexit": exit,
}

// unsafeCall returns why rules must not use a function or a global, or "".
func unsafeCall(used types.Object) string {
	if why := unsafeNames[nameOf(used)]; why != "" || used.Pkg() == nil {
		return why
	}
	switch used.Pkg().Path() {
	case "crypto/rand", "hash/maphash":
		return randomNumber
	case "math/rand", "math/rand/v2":
		// A generator that the rules make from a seed is as good as any.
		if used.Parent() == used.Pkg().Scope() && !strings.HasPrefix(used.Name(), "New") {
			return randomNumber
		}
	}
	return ""
}

// changesItself knows the methods that write to their receiver, among the
// packages that are not analysed.
func changesItself(method string) bool {
	owners := []string{
		"math/rand", "sync/atomic.", "sync.Map", "sync.Pool", "bytes.Buffer", "strings.Builder",
		toolkit + "/sim/fixed.Rand", toolkit + "/sim/grid.Moving",
	}
	return slices.ContainsFunc(owners, func(owner string) bool { return strings.HasPrefix(method, "(*"+owner) })
}
