package system

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/unstuck/unstuck/internal/testkit/fake"
)

// freeAddress picks a port on a loopback address that no other test binds, so
// that it stays free until its server starts.
func freeAddress(host string) string {
	listener := must(net.Listen("tcp", host+":0"))
	defer listener.Close()
	return listener.Addr().String()
}

func startNATS(t *testing.T, settings string) *process {
	dir := t.TempDir()
	file := filepath.Join(dir, "nats.conf")
	must(0, os.WriteFile(file, fmt.Appendf(nil, "jetstream {store_dir: %q, sync_interval: always}\n%s", dir, settings), 0o600))
	return start(t, os.Args[0], []string{"ROLE=nats"}, file)
}

// startCluster returns three nodes by name, and their addresses for clients.
func startCluster(t *testing.T) (nodes map[string]*process, urls string) {
	var routes, clients []string
	for i := range 3 {
		clients, routes = append(clients, freeAddress(fmt.Sprint("127.0.1.", i+1))), append(routes, freeAddress(fmt.Sprint("127.0.2.", i+1)))
	}
	nodes = map[string]*process{}
	for i := range 3 {
		name := fmt.Sprint("node", i)
		nodes[name] = startNATS(t, fmt.Sprintf("server_name: %s\nlisten: %q\ncluster {name: test, listen: %q, routes: [nats://%s]}",
			name, clients[i], routes[i], strings.Join(routes, ", nats://")))
	}
	return nodes, strings.Join(clients, ",")
}

func TestAClusterSurvivesTheLossOfAWorkerAndOfTheLeader(t *testing.T) {
	skipIfShort(t)
	s, telegram := onTelegram(t)
	nodes, urls := startCluster(t)
	s.env = append(s.env, "NATS_URL="+urls)
	var people []fake.Person
	ask := func(texts ...string) {
		for _, text := range texts {
			person := fake.Sit(t, telegram.Private(fmt.Sprint("person", len(people))))
			person.Say(text)
			people = append(people, person)
		}
	}
	serve, doomed := s.run("serve", "--workers=0"), s.run("worker", "--workers=1", "--budget=1h")
	serve.url()
	ask(hardBoard(1))
	doomed.awaitSlowSearches(1)
	survivor := s.run("worker", "--workers=1", "--budget=1s")
	survivor.url()
	ask(easyBoard(1), easyBoard(2), easyBoard(3))
	doomed.kill()
	survivor.awaitSlowSearches(1)

	nc := must(nats.Connect(urls))
	defer nc.Close()
	cluster := must(must(jetstream.New(nc)).Stream(t.Context(), "UNSTUCK_SLOW")).CachedInfo().Cluster
	if len(cluster.Replicas) != 2 {
		t.Fatalf("the stream has %d followers", len(cluster.Replicas))
	}
	ask(easyBoard(4), easyBoard(5), easyBoard(6))
	nodes[cluster.Leader].kill()
	ask(easyBoard(7), easyBoard(8))
	uploader := fake.Sit(t, telegram.Private("uploader"))
	uploader.Upload(fake.File{Name: "level.txt", Data: []byte(easyBoard(9))}, "")
	people = append(people, uploader)

	for _, person := range people {
		eventually(t, "a verdict", func() bool { return verdicts(person) > 0 })
	}
	serve.awaitIdle()
	for _, person := range people {
		if verdicts(person) != 1 || len(person.Replies()[len(person.Replies())-1].Files) == 0 {
			t.Errorf("want one verdict and its picture:\n%s", person.Transcript())
		}
	}
	uploader.Tap("Step by step").AwaitMessage("the viewer", func(m fake.Message) bool { return strings.Contains(fmt.Sprint(m.Labels()), "Next") })
	uploader.Command("forget", "")
	uploader.AwaitText("deleted")
	survivor.terminate()
	serve.terminate()
}

func TestNATSWithAPasswordAndTLS(t *testing.T) {
	s, telegram := onTelegram(t)
	// The standard library's test server lends its certificate for 127.0.0.1.
	lender := httptest.NewTLSServer(http.NotFoundHandler())
	lender.Close()
	cert, key := filepath.Join(s.dir, "cert.pem"), filepath.Join(s.dir, "key.pem")
	must(0, os.WriteFile(cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600))
	keyBytes := must(x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey))
	must(0, os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes}), 0o600))
	node := startNATS(t, fmt.Sprintf(`listen: "127.0.0.1:-1"
		tls {cert_file: %q, key_file: %q}
		authorization {user: bot, password: right-secret}`, cert, key))
	var address string
	eventually(t, "NATS", func() bool {
		_, rest, _ := strings.Cut(node.log(), "client connections on ")
		address, _, _ = strings.Cut(rest, "\n")
		return strings.Contains(rest, "ready")
	})

	untrusted, wrong := s.run("--nats-url=tls://bot:right-secret@"+address), s.run("--nats-url=tls://bot:wrong-secret@"+address, "--nats-ca="+cert)
	untrusted.failsWith("NATS_URL", "certificate")
	wrong.failsWith("NATS_URL", "Authorization")
	right := s.run("--nats-url=tls://bot:right-secret@"+address, "--nats-ca="+cert)
	ann := fake.Sit(t, telegram.Private("ann"))
	ann.Say(easyBoard(1))
	awaitVerdicts(ann, 1)
	if strings.Contains(untrusted.log()+wrong.log()+right.log(), "secret") {
		t.Error("a password is printed")
	}
}
