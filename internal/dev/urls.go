package dev

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/skip2/go-qrcode"
)

// These draw white on black in any theme, since a camera wants the code dark on light.
const whiteOnBlack, plainText = "\x1b[97;40m", "\x1b[0m"

func printURLs(output io.Writer, listening *net.TCPAddr, adminTokenFile string) {
	at := func(address netip.Addr) string {
		return "http://" + netip.AddrPortFrom(address, uint16(listening.Port)).String()
	}
	own := listening.AddrPort().Addr().Unmap()
	reachable := []netip.Addr{own}
	if own.IsUnspecified() {
		own, reachable = netip.AddrFrom4([4]byte{127, 0, 0, 1}), networkAddresses()
	}
	fmt.Fprintf(output, "Play at %[1]s\nThe lab is at %[1]s/lab\nThe dashboard is at %[1]s/admin/, and its token in %[2]s\n", at(own), adminTokenFile)
	switch {
	case listening.IP.IsLoopback():
	case len(reachable) == 0:
		fmt.Fprintln(output, "This machine is on no network that a phone could share.")
	default:
		fmt.Fprintf(output, "On a phone on the same network, open %s\n%s", at(reachable[0]), drawCode(at(reachable[0])))
		for _, other := range reachable[1:] {
			fmt.Fprintln(output, "or else", at(other))
		}
	}
}

func drawCode(text string) (drawn string) {
	// It fails only for a text of kilobytes.
	code, _ := qrcode.New(text, qrcode.Low)
	for line := range strings.Lines(code.ToSmallString(false)) {
		drawn += whiteOnBlack + strings.TrimSuffix(line, "\n") + plainText + "\n"
	}
	return drawn
}

// networkAddresses lists this machine's, but not a VPN's or that of a bridge with nothing on it.
func networkAddresses() (found []netip.Addr) {
	// What cannot be listed cannot be offered.
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			network, err := netip.ParsePrefix(address.String())
			if err == nil && network.Addr().Is4() && network.Addr().IsGlobalUnicast() && each.Flags&(net.FlagRunning|net.FlagPointToPoint) == net.FlagRunning {
				found = append(found, network.Addr())
			}
		}
	}
	slices.SortStableFunc(found, func(first, second netip.Addr) int { return cmp.Compare(likeWiFi(second), likeWiFi(first)) })
	return found
}

// likeWiFi is higher for the ranges that homes and offices use. Containers take 172.16.0.0/12.
func likeWiFi(address netip.Addr) int {
	return slices.IndexFunc([]string{"172.16.0.0/12", "10.0.0.0/8", "192.168.0.0/16"}, func(network string) bool {
		return netip.MustParsePrefix(network).Contains(address)
	})
}
