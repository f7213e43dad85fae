description: Conditions that change during a run, as a ramp, as a spike that comes round, and as a satellite's cycle.
extends: _runner.yaml

network: {delay: 20ms}

variants:
  ramp:                                         # 20 ms for 5 s, 120 on average for 10 s, 220 for the 4.8 s that arrive
    events: [{at: 5s, do: network, network: {delay: 220ms}, ramp: 10s}]
    expect: [link.up.delay_mean_ms > 118, link.up.delay_mean_ms < 120, link.up.delay_max_ms == 220]
  spikes:
    events: [{at: 2s, do: network, network: {delay: 150ms, loss: 80%}, for: 500ms, every: 4s}]
    expect: [link.up.delay_max_ms == 150, link.up.loss_percent > 8, link.up.loss_percent < 12]
  starlink:
    network: starlink
    expect: [link.up.lost == 0, link.up.delay_max_ms > 70]
