format: 1
title: Which machine goes?
summary: A set has one machine too many. Its delete policy picks the one to go, unless a machine is marked or unhealthy.
category: lesson
components: [Cluster API]
about: |
  When a MachineSet shrinks, it ranks its machines. Any that are already deleting come first, then marked ones, then
  unhealthy ones. The delete policy ranks the rest: `Oldest`, `Newest`, or `Random`, which is the default and in
  truth goes by name.
cluster: cluster-api
files:
  workers.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: { name: small }
    spec: { template: { spec: { instanceType: m5.large } } }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineSet
    metadata: { name: workers }
    spec:
      clusterName: demo
      replicas: 1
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
      oc patch machineset.v1beta1.cluster.x-k8s.io workers --type=merge -p "spec: {deletePolicy: $POLICY}"
      for replicas in 2 3 4; do sleep 10m; oc scale machineset workers --replicas $replicas; done
      sleep 5m
      OLDEST=$(oc get machine --sort-by=.metadata.creationTimestamp -o name | head -1)
  - say: The four machines of `workers` were made ten minutes apart. Now it is asked for three.
    predict:
      question: Which machine goes?
      choices:
        - { text: The oldest, ifHeld: the oldest machine goes }
        - { text: Another one, ifBroken: the oldest machine goes }
      because: Oldest and Newest go by age. Random takes the first name in the alphabet, whatever its age.
    run: |
      oc get machine
      oc scale machineset workers --replicas 3
  - name: the oldest machine goes
    expect: oc get $OLDEST --ignore-not-found -o name
    equals: ""
    within: 1m
  - say: An annotation outranks every policy. The machine in the middle by age gets marked, and the set shrinks again.
    run: |
      sleep 1m
      MARKED=$(oc get machine --sort-by=.metadata.creationTimestamp -o name | head -2 | tail -1)
      oc annotate $MARKED cluster.x-k8s.io/delete-machine=yes
      sleep 30s
      WANTED=$(oc get machineset workers -o jsonpath={.spec.replicas})
      oc scale machineset workers --replicas $((WANTED - 1))
  - name: the marked machine goes
    expect: oc get $MARKED --ignore-not-found -o name
    equals: ""
    within: 1m
variants:
  oldest:
    title: Oldest
    env: { POLICY: Oldest }
  newest:
    title: Newest
    env: { POLICY: Newest }
    breaks: [the oldest machine goes]
  random:
    title: Random
    about: Every healthy machine gets the same score, and ties go by name.
    env: { POLICY: Random }
    breaks: [the oldest machine goes]
tasks:
  - { text: "Switch to Random, and compare the names.", variant: random }
  - text: Scale `workers` to one, and see which machine stays.
    changed: machineset/workers
    to: { spec: { replicas: 1 } }
    solution: oc scale machineset workers --replicas 1
