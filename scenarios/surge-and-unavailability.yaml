format: 1
title: Surge and unavailability
summary: Two numbers set the pace of a rollout. One spends money, and the other spends capacity.
category: lesson
components: [Cluster API]
about: |
  `maxSurge` is how many machines a rollout may add beyond the wanted number. `maxUnavailable` is how many of the
  wanted number may be out of service. Either may be a percentage: surge rounds up, and unavailability rounds down.
  Try each variant on the same four machines.
cluster: cluster-api
versions: { capi: "1.10" }
files:
  workers.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: { name: small }
    spec: { template: { spec: { instanceType: m5.large } } }
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: { name: big }
    spec: { template: { spec: { instanceType: m5.xlarge } } }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata: { name: workers }
    spec:
      clusterName: demo
      replicas: 4
      template:
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker-user-data }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            name: small
steps:
  - setup: true
    run: |
      oc apply -f workers.yaml
      oc patch machinedeployment.v1beta1.cluster.x-k8s.io workers --type=merge \
        -p "spec: {strategy: {rollingUpdate: {maxSurge: $SURGE, maxUnavailable: $UNAVAILABLE}}}"
      sleep 5m
  - say: "`workers` gets a new template, within the limits of this variant."
    predict:
      question: What happens in the first minute?
      choices:
        - { text: All four old machines keep running, ifHeld: the old machines wait for a replacement }
        - { text: An old machine is deleted straight away, ifBroken: the old machines wait for a replacement }
      because: An old machine may go before its replacement is ready only if maxUnavailable is above zero.
    run: |
      oc patch machinedeployment workers --type=merge \
        -p '{"spec":{"template":{"spec":{"infrastructureRef":{"name":"big"}}}}}'
  - name: the old machines wait for a replacement
    expect: oc get machine --no-headers | grep -c Running
    equals: "4"
    throughout: 1m
  - name: every machine is replaced
    say: Count the tiles as it goes. The total never passes four plus the surge.
    expect: oc get awsmachines -o jsonpath='{.items[*].spec.instanceType}'
    matches: ^(m5\.\d*xlarge ?)+$
    within: 20m
  - name: both limits were kept
    expect: sim check surge-exceeded && sim check availability-breached
variants:
  surge:
    title: Surge 50%
    about: Two extra machines at a time, and never fewer than four in service. You pay for six.
    env: { SURGE: 50%, UNAVAILABLE: "0" }
  unavailable:
    title: Unavailable 1
    about: No extra machine. An old one has to be gone before its replacement starts, so this is the slowest.
    env: { SURGE: "0", UNAVAILABLE: "1" }
    breaks: [the old machines wait for a replacement]
  both:
    title: Surge 2, unavailable 2
    about: All four replacements boot at about the same time, while only two old machines serve.
    env: { SURGE: "2", UNAVAILABLE: "2" }
    breaks: [the old machines wait for a replacement]
tasks:
  - { text: Watch a rollout that may add no machine., variant: unavailable }
  - { text: Find the variant that finishes first., variant: both }
