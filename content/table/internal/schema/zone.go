package schema

import (
	"fmt"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Windows has no zone database.
)

// zones saves reading the zone database for each cell.
var zones sync.Map

// LoadZone reads a name such as "Asia/Shanghai" or an offset such as "+08:00". The empty name is UTC.
// It refuses "Local", because output must not depend on the machine.
func LoadZone(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if moment, offsetErr := time.Parse("Z07:00", strings.TrimPrefix(name, "UTC")); offsetErr == nil {
		_, seconds := moment.Zone()
		zone, err = time.FixedZone(name, seconds), nil
	}
	if err != nil || zone == time.Local {
		return nil, fmt.Errorf("%q is not a time zone such as UTC, Asia/Shanghai or +08:00", name)
	}
	zones.Store(name, zone)
	return zone, nil
}
