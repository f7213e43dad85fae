description: With error checks off nobody is corrected, and client and server end metres apart.
duration: 5s

network: {delay: 50ms}

abilities: {sprint: {sync: client-only}}

players:
  runner:
    inputs:
      - {at: 0s, move: [1, 0], press: sprint}
      - {at: 3s, move: [0, 0]}

expect: [players.runner.motion.final_x > 1700]

variants:
  unchecked: {netcode: {check_errors: false}, expect: [corrections.detected == 0, desync.final_cm > 700]}
  checked: {expect: [corrections.applied > 0, desync.final_cm <= 1.8]}

exact: true
