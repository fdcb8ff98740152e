format: 1
title: A set stays Migrating for ever
summary: The migration waits for the sync, and the sync does not run during a migration.
about: |
  Asking for a migration changes the set's spec, and so raises its generation. The migration controller marks the set Migrating, and later waits until the sync controller has copied that generation. If the sync was a moment too slow, it never will: it leaves Migrating sets alone. The fix waits for the sync first.
category: bug
components: [Migration]
cluster: openshift-tech-preview
env: { SET: demo-worker-us-east-2a }
steps:
  - only: [reported, patient]
    say: The sync controller is busy with something else for a moment.
    run: sim hold machineset-sync
  - say: Ask for Cluster API to take over `demo-worker-us-east-2a`.
    run: oc patch machineset.m $SET --type=merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
  - only: [reported, patient]
    say: A second later, the sync controller is back.
    run: sleep 1s; sim resume machineset-sync
  - name: the migration finishes
    say: The status should leave Migrating.
    expect: oc get machineset.m $SET -o jsonpath={.status.authoritativeAPI}
    equals: ClusterAPI
    within: 1m
variants:
  reported:
    title: Before the fix
    about: OpenShift 4.19, which never got the fix.
    versions: { openshift: '4.19' }
    breaks: [the migration finishes]
  patient:
    title: 'Fixed, same delay'
    about: OpenShift 4.20 waits for the sync before it marks the set Migrating.
    versions: { openshift: '4.20' }
  undisturbed:
    title: 'Faulty code, no delay'
    about: OpenShift 4.20 without this fix. The sync wins the race unless something slows it, which a search can find.
    versions: { openshift: '4.20' }
    switches: { migrationChecksGenerationFirst: false }
  fixed:
    title: 'Fixed, no delay'
    about: OpenShift 4.20.
    versions: { openshift: '4.20' }
