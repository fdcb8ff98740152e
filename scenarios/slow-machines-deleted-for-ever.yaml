format: 1
title: Slow machines are deleted for ever
summary: A health check deletes each new machine just before its Node would have joined.
about: >-
  A MachineHealthCheck gives a new machine ten minutes to get a Node, even if it was written for something else.
  These machines need twelve, so each is deleted in turn and the MachineSet never fills.
  Until OpenShift 4.8 that timeout could be made longer, but not turned off.
category: bug
components: [Machine API]
tickets: [okd issue 561]
cluster: openshift
timing: { boot: 12m }
env:
  SET: demo-worker-us-east-2a
  TIMEOUT: '0'
files:
  check.yaml: |
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineHealthCheck
    metadata: { name: termination-handler }
    spec:
      selector:
        matchLabels: { machine.openshift.io/cluster-api-machine-role: worker }
      unhealthyConditions:
        - { type: Terminating, status: 'True', timeout: 0s }
steps:
  - setup: true
    run: oc create -f check.yaml; sleep 10
    say: This health check is meant only for instances that the cloud takes back. It gets a startup timeout by default.
  - run: oc patch mhc termination-handler --type=merge -p '{"spec":{"nodeStartupTimeout":"'$TIMEOUT'"}}'
    mayFail: true
    say: Try to get that timeout out of the way. Before the fix, the server refuses a value of 0.
  - run: oc scale machineset $SET --replicas 2
    say: Add a machine to `demo-worker-us-east-2a`. It takes twelve minutes to boot.
    predict:
      question: Does the set get its second Node within 35 minutes?
      choices:
        - { text: 'Yes, after about twelve', ifHeld: the new machine joins }
        - { text: 'No, never', ifBroken: the new machine joins }
      because: >-
        A machine with no Node counts as unhealthy once the startup timeout has passed, and so does its replacement.
        Only a timeout that is longer than the boot, or off, lets one through.
  - name: the new machine joins
    expect: oc get machineset $SET -o jsonpath={.status.readyReplicas}
    equals: '2'
    within: 35m
settle: 1m
variants:
  reported:
    title: Before the fix
    about: The health check of OpenShift 4.7, whose startup timeout cannot be turned off.
    switches: { startupTimeoutCanBeOff: false }
    breaks: [the new machine joins]
  fixed:
    title: After the fix
    about: From OpenShift 4.8, a startup timeout of 0 turns the startup check off.
  longer:
    title: A longer timeout
    kind: workaround
    about: Before the fix, with a startup timeout of 20 minutes.
    switches: { startupTimeoutCanBeOff: false }
    env: { TIMEOUT: 20m }
tasks:
  - text: Switch to the fixed health check.
    variant: fixed
