format: 1
title: After a machine fails, another group grows only a scan later
summary: The scan that removes a failed machine ends there.
category: bug
tickets: [kubernetes/autoscaler#7087]
components: [Autoscaler, Machine API]
about: |
  Removing instances with create errors ended the scan, so the pods that they were meant for waited for the next.
cluster: openshift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim fail launch --instance-type m6i.4xlarge --reason invalid
      sim new machineset first --replicas 0 --instance-type m6i.4xlarge | oc create -f -
      sleep 5s
      sim new autoscaler first --min 0 --max 2 | oc apply -f -
      sim new machineset second --replicas 0 --instance-type m6i.8xlarge | oc create -f -
      sleep 5s
      sim new autoscaler second --min 0 --max 2 | oc apply -f -
      oc patch clusterautoscaler default --type merge -p '{"spec":{"expanders":["LeastWaste"]}}'
  - say: A pod needs a node, and the machine of the first set fails.
    run: |
      sim new workload app -n default --cpu 12 | oc create -f -
      oc wait machineset first --for=jsonpath='{.spec.replicas}'=1
      oc wait machineset first --for=jsonpath='{.spec.replicas}'=0
  - name: the second set grows in the same scan
    expect: oc get machineset second -o jsonpath='{.spec.replicas}'
    equals: '1'
    within: 2s
variants:
  before:
    versions: { openshift: '4.17' }
    breaks: [the second set grows in the same scan]
  after:
    versions: { openshift: '4.18' }
