description: Both peers apply a knockback, on different moves. A server that trusts the client for a moment corrects nothing.
duration: 5s
network: {rtt: 150ms}

players:
  runner: {inputs: [{at: 0s, move: [1, 0]}, {at: 4s, move: [0, 0]}]}

events: [{at: 2s, do: launch, velocity: [-600, 0, 400], override_xy: true, side: both}]

expect: [players.runner.motion.max_z > 50, desync.final_cm <= 1.8]

variants:
  checked: {expect: [rubber_band.max_cm > 50]}
  trusted: {netcode: {trust_window: 1500ms}, expect: [corrections.sent == 0]}
  client-authoritative:
    netcode: {check_errors: false, client_authoritative_position: true}
    expect: [corrections.sent == 0]

exact: true
