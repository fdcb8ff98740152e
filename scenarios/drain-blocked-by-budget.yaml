format: 1
title: A drain blocked by a budget
summary: Before a deleted machine goes, its pods are evicted, and each eviction must ask a disruption budget.
about: >-
  Before a machine goes, its Node is drained: each pod is evicted, which asks the pod's disruption budget first.
  This budget wants both of its two pods up at all times, so it refuses every eviction.
  The Machine API has no drain timeout, and tries again for ever.
category: lesson
components: [Machine API, Kubernetes]
cluster: openshift
env:
  MIN_AVAILABLE: '2'
files:
  shop.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: shop, namespace: default }
    spec:
      replicas: 2
      selector:
        matchLabels: { app: shop }
      template:
        metadata:
          labels: { app: shop }
        spec:
          containers:
            - name: shop
              image: registry.example.com/shop:1
              resources:
                requests: { cpu: 2, memory: 4Gi }
              readinessProbe:
                httpGet: { path: /ready, port: 8080 }
                initialDelaySeconds: 20
steps:
  - setup: true
    run: |
      oc create -f shop.yaml
      oc create -f - <<EOF
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: { name: shop, namespace: default }
      spec:
        minAvailable: $MIN_AVAILABLE
        selector:
          matchLabels: { app: shop }
      EOF
      sleep 1m
    say: The two pods of `shop` run on two machines, under a disruption budget.
  - run: |
      NODE=$(oc get pods -n default --sort-by .spec.nodeName -o jsonpath='{.items[0].spec.nodeName}')
      MACHINE=$(oc get machines -o wide | grep "$NODE " | awk '{print $1}')
      oc delete machine $MACHINE --wait=false
    say: Delete a machine that runs one of them. Its MachineSet orders a new one at once, and the drain begins.
    predict:
      question: Is the deleted machine gone ten minutes later?
      choices:
        - { text: 'Yes, once its pod has moved', ifHeld: the deleted machine goes }
        - { text: 'No, it is still Deleting', ifBroken: the deleted machine goes }
      because: >-
        A drain only evicts, and an eviction needs a pod to spare under the budget.
        Free room on other machines makes no difference.
  - name: the deleted machine goes
    expect: oc get machine $MACHINE --ignore-not-found -o name
    equals: ''
    within: 10m
  - run: oc get pdb -n default; oc get machines
    only: [strict]
    say: The new machine is ready and empty, but the budget allows no disruption, so the old one is still Deleting.
variants:
  strict:
    title: minAvailable 2
    about: The budget needs both pods.
    breaks: [the deleted machine goes]
  roomy:
    title: minAvailable 1
    kind: workaround
    about: The budget can spare one pod.
    env: { MIN_AVAILABLE: '1' }
tasks:
  - text: Free the drain without touching the budget, by giving `shop` a third pod.
    only: [strict]
    changed: deployment/shop
    untouched: poddisruptionbudget/shop
    expect: |
      test "$(oc get deployment shop -n default -o jsonpath={.spec.replicas})" -ge 3
      oc get machines -o jsonpath='{.items[*].metadata.deletionTimestamp}'
    equals: ''
    solution: oc scale deployment shop -n default --replicas 3
  - text: Switch to the budget that can spare a pod.
    variant: roomy
