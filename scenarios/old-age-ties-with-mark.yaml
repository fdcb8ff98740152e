format: 1
title: Old machines tie with the marked one
summary: Under the Oldest policy, a machine over 375 days old scores as high as one marked for deletion.
about: |
  A shrinking MachineSet scores its Machines and deletes the highest. The delete annotation scores 100, and age used to creep towards 100, reaching it after about 375 days. In an old cluster every Machine then tied, and the name decided. The fix caps the score for age at 50, and was backported to every release here.
category: bug
components: [Machine API]
tickets: [machine-api-operator pull request 1291]
cluster: empty
files:
  set.yaml: |
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata: { name: veteran, creationTimestamp: '2024-06-01T00:00:00Z' }
    spec:
      replicas: 3
      deletePolicy: Oldest
      selector:
        matchLabels: { machine.openshift.io/cluster-api-machineset: veteran }
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo
            machine.openshift.io/cluster-api-machineset: veteran
        spec:
          providerSpec:
            value: { kind: AWSMachineProviderConfig, instanceType: m5.large, ami: { id: ami-0123456789abcdef0 } }
  machine.yaml: |
    ---
    apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    metadata:
      name: veteran-SUFFIX
      creationTimestamp: '2024-06-01T00:00:00Z'
      labels:
        machine.openshift.io/cluster-api-cluster: demo
        machine.openshift.io/cluster-api-machineset: veteran
    spec:
      providerSpec:
        value: { kind: AWSMachineProviderConfig, instanceType: m5.large, ami: { id: ami-0123456789abcdef0 } }
    status: { phase: Running }
steps:
  - setup: true
    say: The set `veteran` has three machines, each 579 days old.
    run: |
      for suffix in b4x7k m9qzt w2r5n; do sed s/SUFFIX/$suffix/ machine.yaml; done | cat set.yaml - > cluster.yaml
      sim load -f cluster.yaml
      sleep 5s
  - say: Mark `veteran-m9qzt` as the one to delete.
    run: oc annotate machine.m veteran-m9qzt machine.openshift.io/delete-machine=true
  - say: Scale the set down by one.
    run: oc scale machineset.m veteran --replicas 2
    predict:
      question: Which machine goes?
      choices:
        - { text: The marked one, ifHeld: the marked machine goes }
        - { text: Another one, ifBroken: the marked machine goes }
      because: The mark wins only if it scores higher than age. In a tie, the first name goes.
  - name: the marked machine goes
    expect: oc get machine.m -o name
    equals: |-
      machine.machine.openshift.io/veteran-b4x7k
      machine.machine.openshift.io/veteran-w2r5n
    within: 2m
tasks:
  - text: Switch to the fixed code, and compare the scores.
    variant: fixed
variants:
  reported:
    title: Before the fix
    about: OpenShift 4.17 as it stood before the backport.
    versions: { openshift: 4.17.0 }
    breaks: [the marked machine goes]
  fixed:
    title: Fixed
    versions: { openshift: '4.18' }
