format: 1
title: A health check that gives up
summary: A health check replaces broken machines, up to a limit. One instance stops, and later two.
about: >-
  A MachineHealthCheck deletes a machine whose Node stays unhealthy, and the MachineSet makes a new one.
  If more machines are unhealthy than `maxUnhealthy` allows, it replaces none: new ones would probably break too.
  Here 40% of three workers rounds down to one.
category: lesson
components: [Machine API]
cluster: openshift
env:
  MAX_UNHEALTHY: 40%
steps:
  - setup: true
    run: |
      oc create -f - <<EOF
      apiVersion: machine.openshift.io/v1beta1
      kind: MachineHealthCheck
      metadata: { name: workers }
      spec:
        maxUnhealthy: $MAX_UNHEALTHY
        selector:
          matchLabels: { machine.openshift.io/cluster-api-machine-role: worker }
        unhealthyConditions:
          - { type: Ready, status: Unknown, timeout: 5m }
          - { type: Ready, status: 'False', timeout: 5m }
      EOF
      sleep 10
    say: A health check watches the three workers, and gives a silent Node five minutes.
  - run: |
      FIRST=$(oc get machines -o name | grep worker | head -1 | cut -d/ -f2)
      sim instance stop $FIRST
    say: One instance stops. Its Node turns Unknown, and the five minutes begin.
  - name: one broken machine is replaced
    expect: oc get machine $FIRST --ignore-not-found -o name
    equals: ''
    within: 10m
  - name: all three are healthy again
    expect: oc get mhc workers -o jsonpath='{.status.currentHealthy}/{.status.expectedMachines}'
    equals: 3/3
    within: 10m
  - run: |
      sleep 30
      PAIR=$(oc get machines -o name | grep worker | tail -2 | cut -d/ -f2)
      for MACHINE in $PAIR; do sim instance stop $MACHINE; done
    say: That one was replaced. Now two instances stop together.
    predict:
      question: What does the health check do with two broken machines out of three?
      choices:
        - { text: It replaces both, ifHeld: two broken machines are replaced }
        - { text: 'It replaces one, then the other' }
        - { text: It replaces neither, ifBroken: two broken machines are replaced }
      because: >-
        `maxUnhealthy` is a circuit breaker and not a batch size.
        Within it every unhealthy machine is replaced at once, and beyond it none is.
  - name: two broken machines are replaced
    expect: oc get machine $PAIR --ignore-not-found -o name
    equals: ''
    within: 12m
  - run: oc get mhc workers -o jsonpath='{.status.conditions[0].message}{"\n"}'
    only: [cautious]
    say: Both are long past their timeout. The check says in its status that remediation is not allowed.
variants:
  cautious:
    title: maxUnhealthy 40%
    breaks: [two broken machines are replaced]
  unlimited:
    title: maxUnhealthy 100%
    kind: workaround
    about: The default, under which the check never gives up.
    env: { MAX_UNHEALTHY: 100% }
tasks:
  - text: Get all three workers healthy again. Once two instances have stopped, start one, and the check replaces the other.
    only: [cautious]
    expect: oc get mhc workers -o jsonpath='{.status.currentHealthy}/{.status.expectedMachines}'
    equals: 3/3
    solution: sim instance start $(oc get machines -o name | grep worker | tail -1 | cut -d/ -f2)
  - text: Switch to the check with no limit.
    variant: unlimited
