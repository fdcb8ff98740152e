format: 1
title: Two APIs, two delete annotations
summary: A Cluster API machine is marked for deletion, and its set is scaled down. Does the mark count?
category: bug
components: [Cluster API, Machine API]
about: |
  Reported on an OpenShift 4.18 nightly, on Azure. The reporter marks a Cluster API Machine with
  `machine.openshift.io/delete-machine`, as the documentation for the Machine API says to. Cluster API reads only its
  own key, `cluster.x-k8s.io/delete-machine`, so the annotation is ignored, and the delete policy picks the oldest.
  No release changes this.
cluster: openshift-tech-preview
platform: azure
versions: { openshift: "4.18" }
env: { KEY: machine.openshift.io/delete-machine }
files:
  set.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureMachineTemplate
    metadata: { name: capi-template }
    spec: { template: { spec: { vmSize: Standard_D4s_v3 } } }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineSet
    metadata: { name: capi-ms1 }
    spec:
      clusterName: demo
      replicas: 1
      deletePolicy: Oldest
      template:
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker-user-data }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
            kind: AzureMachineTemplate
            name: capi-template
steps:
  - setup: true
    run: oc project openshift-cluster-api; oc create -f set.yaml; sleep 54m
  - say: "`capi-ms1` has one machine, 54 minutes old. It is scaled to two, and both are left to age."
    run: oc scale machineset capi-ms1 --replicas 2; sleep 41m
  - say: The younger machine is marked for deletion. Note which key the command uses.
    run: |
      NEW=$(oc get machine --sort-by=.metadata.creationTimestamp -o name | tail -1)
      oc annotate $NEW $KEY=true
      sleep 10
      oc get machineset capi-ms1 -o yaml | grep dele
  - say: The set, whose delete policy is Oldest, is scaled back to one.
    predict:
      question: Which machine goes?
      choices:
        - { text: The marked one, ifHeld: the marked machine goes }
        - { text: The older one, ifBroken: the marked machine goes }
      because: A mark outranks age, but only if it is a key that this controller reads.
    run: |
      oc scale machineset capi-ms1 --replicas 1
      oc get machine
  - name: the marked machine goes
    expect: oc get $NEW --ignore-not-found -o name
    equals: ""
    within: 5m
variants:
  reported:
    title: As reported
    breaks: [the marked machine goes]
  workaround:
    title: Cluster API's own key
    kind: workaround
    about: The machine is marked with `cluster.x-k8s.io/delete-machine`.
    env: { KEY: cluster.x-k8s.io/delete-machine }
  fix:
    title: Read both keys
    kind: hypothetical
    about: Cluster API is taught the Machine API's key. No upstream code does this.
    switches: { capiHonoursMapiDeleteAnnotation: true }
tasks:
  - { text: Try the workaround., variant: workaround }
