format: 1
title: Deleting a Failed machine makes the autoscaler skip a scan
summary: The log has "has no known nodegroup", and a pending pod waits one scan longer.
category: bug
tickets: [kubernetes/autoscaler#7065]
components: [Autoscaler, Machine API]
about: |
  The failed machine was still in a cached list. Its group could not be found, and that ended the scan.
cluster: openshift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim fail launch --instance-type c5.large --reason invalid
      sim new machineset broken --replicas 1 --instance-type c5.large | oc create -f -
      sleep 5s
      sim new autoscaler broken --min 1 --max 2 | oc apply -f -
      sim new machineset web --replicas 0 --instance-type m6i.4xlarge | oc create -f -
      sleep 5s
      sim new autoscaler web --min 0 --max 2 | oc apply -f -
      sleep 22s
  - say: The Failed machine is deleted, and a pod needs a node of the other set.
    run: |
      oc delete machine -l machine.openshift.io/cluster-api-machineset=broken
      sim new workload app -n default --cpu 12 | oc create -f -
  - name: web grows in the next scan
    expect: oc get machineset web -o jsonpath='{.spec.replicas}'
    equals: '1'
    within: 10s
variants:
  before:
    versions: { openshift: '4.17' }
    breaks: [web grows in the next scan]
  after:
    versions: { openshift: '4.18' }
