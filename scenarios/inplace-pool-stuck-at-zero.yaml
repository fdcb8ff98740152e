format: 1
title: An InPlace NodePool never grows from zero
summary: Pods wait beside an empty autoscaled pool, because nothing tells the autoscaler how big its nodes would be.
category: bug
tickets: [OCPBUGS-70320, OCPBUGS-73721]
components: [HyperShift, Autoscaler]
about: |
  An empty pool has no node to measure, so HyperShift writes the size of its machines in annotations for the autoscaler.
  At first it wrote them only on MachineDeployments, and a pool that upgrades in place has a bare MachineSet instead.
  The autoscaler drops such a group without a word, and no condition points at the cause. The fix has the NodePool
  controller annotate whichever child the pool has.
cluster: hypershift
versions: { openshift: '4.22' }
files:
  config/awscredentials: |
    [default]
  workload.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: workload, namespace: default }
    spec:
      replicas: 3
      selector: { matchLabels: { app: workload } }
      template:
        metadata: { labels: { app: workload } }
        spec:
          containers:
            - name: work
              image: busybox
              resources: { requests: { cpu: '1', memory: 1Gi } }
steps:
  - setup: true
    run: hypershift install --scale-from-zero-aws-creds "config/awscredentials"
    say: The operator gets credentials, so that it can ask AWS about instance types.
  - setup: true
    run: hypershift create nodepool aws --name np-scale-zero --cluster-name demo --namespace clusters --node-upgrade-type InPlace --replicas 0
    say: The NodePool `np-scale-zero` upgrades in place, and has no machines.
    only: [reported, fixed, main]
  - setup: true
    run: hypershift create nodepool aws --name np-scale-zero --cluster-name demo --namespace clusters --node-upgrade-type Replace --replicas 0
    say: The NodePool `np-scale-zero` upgrades by replacing machines, and has none.
    only: [replace]
  - run: |
      oc patch nodepool np-scale-zero -n clusters --type=json -p='[
          {"op": "remove", "path": "/spec/replicas"},
          {"op": "add", "path": "/spec/autoScaling", "value": {"min": '0', "max": '3'}}
      ]'
      sleep 30s
    say: Let `np-scale-zero` autoscale between 0 and 3. That starts the hosted cluster's autoscaler.
  - run: oc --context hosted create -f workload.yaml
    say: Three pods arrive, and each needs a node of its own.
    predict:
      question: How many nodes will the pool have?
      choices:
        - { text: Three, ifHeld: the pool grows to 3 nodes }
        - { text: None, ifBroken: the pool grows to 3 nodes }
        - { text: One }
      because: The autoscaler considers an empty group only if it can read how much CPU and memory a new node would have.
  - name: the pool grows to 3 nodes
    expect: oc get nodepool np-scale-zero -o jsonpath='{.status.replicas}'
    equals: '3'
    within: 8m
  - run: oc --context hosted scale deployment workload -n default --replicas 0
    say: The work is over. Unneeded nodes go after about ten minutes.
    only: [fixed]
  - name: it goes back to 0
    expect: oc get machines -n clusters-demo -o name
    equals: ''
    within: 20m
    only: [fixed]
  - run: oc --context hosted scale deployment workload -n default --replicas 3
    say: The pods come back, and the pool is empty again.
    only: [fixed]
  - name: it grows again
    expect: oc get nodepool np-scale-zero -o jsonpath='{.status.replicas}'
    equals: '3'
    within: 8m
    only: [fixed]
settle: 1m
variants:
  reported:
    title: 4.22 without the fix
    about: Only MachineDeployments get capacity annotations.
    switches: { scaleFromZeroWriter: machineDeploymentsOnly }
    breaks: [the pool grows to 3 nodes]
  fixed:
    title: 4.22 with the fix
    about: The NodePool controller annotates the MachineSet.
  replace:
    title: A Replace pool instead
    kind: workaround
    about: Without the fix, a pool that has a MachineDeployment still works.
    switches: { scaleFromZeroWriter: machineDeploymentsOnly }
  main:
    title: 'main: the template tells'
    about: >-
      From 4.23 the AWS provider writes the size in the status of the machine template, and HyperShift takes its
      annotations off. The autoscaler reads the template, and no longer the `machine.openshift.io` keys.
    versions: { openshift: main }
tasks:
  - text: Tell the autoscaler the size yourself, with annotations on the MachineSet
    only: [reported]
    changed: machineset/np-scale-zero
    expect: |
      oc get machineset np-scale-zero -n clusters-demo -o jsonpath='{.metadata.annotations}' | grep -qi cpu
      oc get machineset np-scale-zero -n clusters-demo -o jsonpath='{.spec.replicas}'
    equals: '3'
    solution: >-
      oc annotate machineset np-scale-zero -n clusters-demo capacity.cluster-autoscaler.kubernetes.io/cpu=2
      capacity.cluster-autoscaler.kubernetes.io/memory=8Gi; sleep 4m
  - { text: Switch the fix on, variant: fixed }
