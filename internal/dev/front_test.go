package dev

import (
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/net/websocket"
)

func TestOnlyKnownNamesAreAnswered(t *testing.T) {
	front := newFront(newStage(), []string{"Laptop.local"})
	for host, want := range map[string]int{
		"127.0.0.1:8080": 200, "[::1]:8080": 200, "192.168.1.7": 200, "localhost:8080": 200, "a.localhost": 200, "laptop.local:8080": 200,
		"example.com:8080": 403, "localhost.example.com": 403, "127.0.0.1.example.com": 403,
	} {
		response := httptest.NewRecorder()
		if front.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://"+host+"/", nil)); response.Code != want {
			t.Errorf("%s got %d", host, response.Code)
		}
	}
}

func TestOnlyOurPagesHearOfProblems(t *testing.T) {
	stage := newStage()
	stage.change(func(shown *scene) { shown.add(problem{"Broken", "the source"}) })
	web := httptest.NewServer(newFront(stage, nil))
	defer web.Close()
	events := "ws" + strings.TrimPrefix(web.URL, "http") + "/_dev/events"
	for _, origin := range []string{"http://example.com", "http://127.0.0.1:1"} {
		if _, err := websocket.Dial(events, "", origin); err == nil {
			t.Errorf("a page from %s was let in", origin)
		}
	}
	socket, err := websocket.Dial(events, "", web.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	var shown scene
	if err := websocket.JSON.Receive(socket, &shown); err != nil || len(shown.Problems) != 1 {
		t.Errorf("our own page got %+v, %v", shown, err)
	}
}

func TestOnlyAnAddressThatPhonesReachGetsACode(t *testing.T) {
	for address, want := range map[string]bool{"127.0.0.1": false, "192.168.1.7": true} {
		var printed strings.Builder
		printURLs(&printed, &net.TCPAddr{IP: net.ParseIP(address), Port: 8080}, "token")
		url := "http://" + address + ":8080"
		if text := printed.String(); !strings.Contains(text, url+"/lab") || strings.Contains(text, drawCode(url)) != want {
			t.Errorf("for %s it printed:\n%s", address, text)
		}
	}
}
