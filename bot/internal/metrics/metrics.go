// Package metrics names what the bot reports to Prometheus.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// A Set is one process's metrics. Label values come from the code, never from
// what people send.
type Set struct {
	Registry *prometheus.Registry

	Depth          *prometheus.GaugeVec     // queue
	Wait           *prometheus.HistogramVec // queue
	Solve          *prometheus.HistogramVec // kind
	Reply          *prometheus.HistogramVec // platform
	Events         *prometheus.CounterVec   // platform, outcome
	Verdicts       *prometheus.CounterVec   // kind, verdict
	PlatformErrors *prometheus.CounterVec   // platform, class
	Apologies      *prometheus.CounterVec   // cause
	CacheHits      prometheus.Counter
	Shortened      prometheus.Counter
}

// New returns a set in a registry of its own.
func New() *Set {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	auto := promauto.With(registry)
	seconds := func(name, help, label string) *prometheus.HistogramVec {
		buckets := []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 60, 300}
		return auto.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets}, []string{label})
	}
	count := func(name, help string, labels ...string) *prometheus.CounterVec {
		return auto.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	return &Set{
		Registry: registry,
		Depth: auto.NewGaugeVec(prometheus.GaugeOpts{Name: "unstuck_queue_depth",
			Help: "Messages waiting or in hand, in all processes together."}, []string{"queue"}),
		Wait:           seconds("unstuck_queue_wait_seconds", "Time from entering a queue to being worked on.", "queue"),
		Solve:          seconds("unstuck_solve_seconds", "Time of a search that gave a verdict.", "kind"),
		Reply:          seconds("unstuck_reply_seconds", "Time from receiving an event to the end of its last reply.", "platform"),
		Events:         count("unstuck_events_total", "Events that needed an answer.", "platform", "outcome"),
		Verdicts:       count("unstuck_verdicts_total", "Verdicts, cached ones included.", "kind", "verdict"),
		PlatformErrors: count("unstuck_platform_errors_total", "Failed calls to a platform.", "platform", "class"),
		Apologies:      count("unstuck_apologies_total", "Requests that got an apology for an answer.", "cause"),
		CacheHits:      count("unstuck_cache_hits_total", "Verdicts that needed no search.").WithLabelValues(),
		Shortened:      count("unstuck_shortened_total", "Requests whose budget was cut.").WithLabelValues(),
	}
}
