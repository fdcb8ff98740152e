format: 1
title: A deleted set's machine comes back
summary: Deleting a Machine API set destroys its machine, and the set's counterpart in Cluster API then makes a new one.
about: |
  While OpenShift moves from the Machine API to Cluster API, each MachineSet and each Machine exists in both. Deleting the mirror of a set does not delete the original, but deleting the mirror of a Machine does, and the garbage collector joins those two rules.

  No release fixes this. The reporter wants everything deleted, while upstream wants the Cluster API set and its machine left running. Each wish has a hypothetical variant. Upstream’s tests defer this case to OCPBUGS-56897, which is probably the same report.
category: bug
components: [Migration, Machine API, Cluster API]
tickets: [OCPBUGS-56897]
cluster: openshift-tech-preview
versions: { openshift: 4.20.0-0.nightly-2025-05-28 }
files:
  set.yaml: |
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata:
      name: demo-worker3
      labels:
        machine.openshift.io/cluster-api-cluster: demo
    spec:
      authoritativeAPI: ClusterAPI
      replicas: 1
      selector:
        matchLabels:
          machine.openshift.io/cluster-api-cluster: demo
          machine.openshift.io/cluster-api-machineset: demo-worker3
      template:
        metadata:
          labels:
            machine.openshift.io/cluster-api-cluster: demo
            machine.openshift.io/cluster-api-machine-role: worker
            machine.openshift.io/cluster-api-machine-type: worker
            machine.openshift.io/cluster-api-machineset: demo-worker3
        spec:
          authoritativeAPI: ClusterAPI
          providerSpec:
            value:
              apiVersion: machine.openshift.io/v1beta1
              kind: AWSMachineProviderConfig
              ami: { id: ami-0123456789abcdef0 }
              instanceType: m6i.xlarge
              placement: { region: us-east-2, availabilityZone: us-east-2a }
              userDataSecret: { name: worker-user-data }
steps:
  - setup: true
    say: '`demo-worker3` is made through the Machine API, but Cluster API is authoritative and runs its one machine.'
    run: |
      oc create -f set.yaml
      sleep 6m
      OLD=$(oc get machine.c -n openshift-cluster-api -l cluster.x-k8s.io/set-name=demo-worker3 -o name)
  - only: [reported, propagate, detach]
    say: Delete the Machine API set. Watch its Machine, and that Machine's counterpart.
    run: oc delete machineset.m demo-worker3
    predict:
      question: The Machine API set `demo-worker3` is deleted. Is a new machine created?
      choices:
        - { text: 'No', ifHeld: no machine is created }
        - { text: 'Yes, one', ifBroken: no machine is created }
        - { text: 'Yes, again and again' }
      because: A machine is created if the Cluster API set outlives its Machine. The replacement has no mirror, so nothing deletes it in turn.
  - only: [workaround]
    say: Delete the Cluster API set instead. The deletion of the authoritative set does reach its mirror.
    run: oc delete machineset.c demo-worker3 -n openshift-cluster-api
  - say: A minute and a half later, look at both APIs.
    run: |
      sleep 90s
      oc get machineset.c -n openshift-cluster-api
      oc get machines.cluster.x-k8s.io -n openshift-cluster-api
      oc get machineset.m
      oc get machine.m
  - name: no machine is created
    say: The reporter and upstream agree that deleting a set should create nothing.
    expect: sim check machine-replaced-after-delete
  - name: the Cluster API set goes too
    only: [reported, workaround, propagate]
    say: The reporter expects the Cluster API set to be gone.
    expect: oc get machineset.c demo-worker3 -n openshift-cluster-api --ignore-not-found -o name
    equals: ''
  - name: the machine keeps running
    only: [reported, detach]
    say: Upstream intends the set to stay, with its machine untouched.
    expect: oc get $OLD -n openshift-cluster-api --ignore-not-found -o jsonpath={.status.phase}
    equals: Running
  - say: Let everything finish.
    run: |
      sim settle
      oc get machines.cluster.x-k8s.io -n openshift-cluster-api
tasks:
  - text: See the workaround, which deletes the Cluster API set instead.
    variant: workaround
  - text: Get rid of the machine that came back.
    only: [reported]
    expect: oc get machine.c -n openshift-cluster-api -l cluster.x-k8s.io/set-name=demo-worker3 -o name
    equals: ''
    solution: oc delete machineset.c demo-worker3 -n openshift-cluster-api
variants:
  reported:
    title: As reported
    about: The 4.20 nightly of 28 May 2025. Every release from 4.19 to main ends the same way.
    breaks: [no machine is created, the Cluster API set goes too, the machine keeps running]
  workaround:
    title: Delete the other set
    kind: workaround
    about: Deleting the Cluster API set removes everything. Orphan and foreground deletion of the Machine API set do not help.
  propagate:
    title: 'Hypothetical: delete both'
    kind: hypothetical
    about: What the reporter wants. No upstream code does this.
    switches: { migrationPropagatesSetDeletion: true }
  detach:
    title: 'Hypothetical: keep machine'
    kind: hypothetical
    about: What upstream intends. The mirrors lose their owner first, so the garbage collector spares them. No upstream code does this.
    switches: { migrationDetachesMirrors: true }
