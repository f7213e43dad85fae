description: A proxy's centre is smoothed, so the watcher sees it pop as it crouches.
duration: 4s

network: {delay: 60ms}

players:
  sneak:
    inputs: [{at: 1s, press: crouch}, {at: 2s, release: crouch}]
  watcher: {spectator: true}

expect: [state_lag.changes == 2]

variants:
  broken: {netcode: {smooth_anchor: center}, expect: [proxy.off_path_max_cm > 30]}
  mended: {expect: [proxy.off_path_max_cm == 0]}

exact: true
