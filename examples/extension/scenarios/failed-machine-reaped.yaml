format: 1
title: A Failed machine is never replaced
summary: A set counts its Failed machine, so nothing replaces it until something deletes it.
about: The cloud refuses one launch. The set then has the machine that it wants, though that machine will never run.
category: lesson
components: [Machine API]
steps:
  - say: The set grows while the cloud is over its quota.
    run: |
      sim fail launch --reason quota --for 1m
      oc scale machineset demo-worker-us-east-2a --replicas 2
  - name: the set recovers
    expect: oc get machineset demo-worker-us-east-2a -o jsonpath='{.status.readyReplicas}'
    equals: '2'
    within: 20m
variants:
  today: { title: As released, breaks: [the set recovers] }
  reaper: { title: With a reaper, kind: hypothetical, switches: { reapsFailedMachines: true } }
