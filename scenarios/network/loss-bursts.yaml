description: The same 5% loss does far more harm when it comes in bursts.
duration: 60s

network: {delay: 40ms, loss: 5%}

players:
  runner: {bot: strafe}

expect:
  - players.runner.motion.distance_cm > 20000
  - link.up.loss_percent > 3
  - link.up.loss_percent < 7

variants:
  bursty:
    network: {loss_burst: 8}
    expect: [link.up.loss_run_mean > 5, rubber_band.max_cm > 50]
  independent:
    expect: [link.up.loss_run_mean < 1.2, rubber_band.max_cm < 50]

exact: true
