format: 1
title: How an empty group learns its size
summary: With no node to measure, the autoscaler needs to be told what a new one would hold before it will add any.
category: lesson
components: [HyperShift, Autoscaler]
about: |
  The autoscaler adds a node only if a waiting pod would fit on it, and it usually judges that from a node that the
  group already has. An empty group has none, so something must write down the size. In HyperShift a scale-from-zero
  provider asks the cloud about the instance type, and the answer goes in annotations on the pool's MachineDeployment.
  That is OpenShift 4.22. From 4.23 the cloud's own provider writes the size in the machine template's status instead.
cluster: hypershift
versions: { openshift: '4.22' }
files:
  credentials: |
    [default]
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web, namespace: default }
    spec:
      replicas: 3
      selector: { matchLabels: { app: web } }
      template:
        metadata: { labels: { app: web } }
        spec:
          containers:
            - name: web
              image: nginx
              resources: { requests: { cpu: 1500m, memory: 2Gi } }
steps:
  - setup: true
    run: |
      hypershift create nodepool aws --name burst --cluster-name demo --replicas 0 --instance-type m5.xlarge
      oc patch nodepool burst --type=merge -p '{"spec":{"replicas":null,"autoScaling":{"min":0,"max":4}}}'
      sleep 30s
    say: The NodePool `burst` may have between 0 and 4 machines, and has none.
  - run: oc --context hosted create -f web.yaml
    say: Three pods arrive, and there is no node for them.
  - name: nothing happens while the size is unknown
    expect: oc get machinedeployment burst -n clusters-demo -o jsonpath='{.spec.replicas}'
    equals: '0'
    throughout: 2m
    say: The autoscaler cannot tell what a node of `burst` would hold, so it acts as if the pool were not there.
  - run: hypershift install --scale-from-zero-provider aws --scale-from-zero-creds credentials
    say: Give the operator a provider. It asks AWS about m5.xlarge, and writes the answer on the MachineDeployment.
    predict:
      question: An m5.xlarge has 4 CPUs, and each of the three pods asks for 1.5. How many machines start?
      choices:
        - { text: One }
        - { text: Two, ifHeld: two machines are enough }
        - { text: Three }
      because: The autoscaler packs the pods onto imagined nodes of the annotated size, and two fit on each.
  - name: the size is written down
    expect: oc get machinedeployment burst -n clusters-demo -o jsonpath='{.metadata.annotations.machine\.openshift\.io/vCPU}'
    equals: '4'
    within: 10s
  - name: two machines are enough
    expect: oc get nodepool burst -o jsonpath='{.status.replicas}'
    equals: '2'
    within: 6m
    say: Now the autoscaler can imagine a node, and works out how many the pods need.
  - name: every pod runs
    expect: oc --context hosted get deployment web -n default -o jsonpath='{.status.readyReplicas}'
    equals: '3'
    within: 1m
tasks:
  - text: Once the pods run, remove them, and watch the pool go back to 0
    expect: |
      test -z "$(oc --context hosted get pods -n default -o name)"
      oc logs autoscaler | grep -q 'Scale-down: removing'
      oc get machinedeployment burst -n clusters-demo -o jsonpath='{.spec.replicas}'
    equals: '0'
    solution: oc --context hosted delete deployment web -n default
  - text: Once the pods run, give `burst` an instance type that does not exist, and see in `oc logs nodepool` what the provider does
    changed: nodepool/burst
    expect: oc logs nodepool
    matches: instance type ".*" not found
    solution: oc patch nodepool burst --type=merge -p '{"spec":{"platform":{"aws":{"instanceType":"m5.nosuchsize"}}}}'
