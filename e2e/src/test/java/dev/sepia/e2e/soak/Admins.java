package dev.sepia.e2e.soak;

import static dev.sepia.e2e.stack.Patience.await;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.sepia.e2e.ownership.Protected;
import dev.sepia.e2e.soak.Findings.Promise;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.RunJson;
import dev.sepia.e2e.stack.Team;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Sees changes through as people would: they review, apply, retry a failed step, and plan again after a failed apply. */
final class Admins {
    private static final int TRIES = 8;
    /** What a kill can leave a step with. Any other error has another cause. */
    private static final Set<String> EXPECTED =
            Set.of("apply_killed", "apply_not_started", "interrupted", "database_unavailable", "tofu_killed");

    private final Team team;
    private final Client client;
    private final Tools tools;
    private final Findings findings;
    private final Object source;
    private final AtomicInteger editions = new AtomicInteger();
    private final Map<String, String> capsules = new ConcurrentHashMap<>();
    private final Set<Integer> approved = ConcurrentHashMap.newKeySet();
    private final Map<Integer, String> applies = new ConcurrentHashMap<>();
    private final Multiset<String> failures = ConcurrentHashMultiset.create();

    enum Change {
        INSTALL,
        UPDATE,
        /** An update that replaces a plan which nobody has approved. */
        SECOND_THOUGHTS,
        DESTROY
    }

    Admins(Team team, Client client, Tools tools, Findings findings, Object source) {
        this.team = team;
        this.client = client;
        this.tools = tools;
        this.findings = findings;
        this.source = source;
    }

    void carryOut(String name, Change change) {
        if (change == Change.SECOND_THOUGHTS) {
            settle(plan(name, change, editions.incrementAndGet())).is("waiting_approval");
        }
        for (int tries = 0; tries < TRIES; tries++) {
            int edition = editions.incrementAndGet();
            RunJson apply = settle(apply(settle(plan(name, change, edition)), edition));
            client.keepReceipt(apply.path(), "/run/status", apply.status());
            if (apply.status().equals("succeeded")) {
                if (change == Change.DESTROY) {
                    tools.callInVain(team, name);
                } else {
                    tools.awaitAnswer(team, name);
                }
                return;
            }
        }
        throw new AssertionError("No apply of " + name + " succeeded");
    }

    /** Each Capsule's id, by its name. */
    Map<String, String> capsules() {
        return Map.copyOf(capsules);
    }

    boolean hasApproved(int edition) {
        return approved.contains(edition);
    }

    /** The id of each apply Run, by its plan's edition. */
    Map<Integer, String> applies() {
        return Map.copyOf(applies);
    }

    /** How often each error has needed a person. */
    Map<String, Integer> failures() {
        return new TreeMap<>(failures.stream().collect(Collectors.toMap(code -> code, _ -> 1, Integer::sum)));
    }

    private RunJson plan(String name, Change change, int edition) {
        Map<String, ?> variables = Map.of("capsule", name, "edition", edition, "tools", tools.endpoint());
        if (!capsules.containsKey(name)) {
            return install(name, variables);
        }
        String capsule = "/capsules/" + capsules.get(name);
        return created(
                change == Change.DESTROY
                        ? client.post(capsule + "/destroy-plan", Map.of())
                        : client.post(capsule + "/plan", Map.of("variables", variables)));
    }

    private RunJson install(String name, Map<String, ?> variables) {
        Map<String, ?> more = Map.of("variables", variables, "installConfig", Protected.installConfig(name));
        JsonNode install = client.post(team.path() + "/install-plans", Team.installBody(name, source, more))
                .ok("installPlan");
        String id = install.get("capsuleId").asString();
        capsules.put(name, id);
        tools.prove(client.get("/capsules/" + id)
                .ok("capsule")
                .get("ownershipProof")
                .asString());
        return created(client.get("/runs/" + install.get("planRunId").asString()));
    }

    /** Asks too early first. If Sepia let that pass, the cloud would show it, except for a destroy, which leaves no mark. */
    private RunJson apply(RunJson plan, int edition) {
        String path = plan.is("waiting_approval").path();
        Reply early = client.post(path + "/apply", Map.of());
        if (early.status() < 300) {
            findings.add(Promise.APPLIED_ONCE, "Nobody approved the %s %s".formatted(plan.text("type"), plan.id()));
        } else {
            early.refused(409);
            approved.add(edition);
            client.post(path + "/approve", Map.of("planDigest", plan.text("planDigest")))
                    .ok();
            client.keepReceipt(path, "/run/status", "succeeded");
        }
        RunJson apply = created(client.post(path + "/apply", Map.of()));
        applies.put(edition, apply.id());
        return apply;
    }

    private RunJson created(Reply reply) {
        var run = new RunJson(reply.ok("run"));
        client.keepReceipt(run.path(), "/run/capsuleId", run.capsuleId());
        return run;
    }

    /** Retries any step that fails but the apply. */
    private RunJson settle(RunJson started) {
        for (int tries = 0; tries < TRIES; tries++) {
            RunJson run = await("the end of " + started.id())
                    .until(
                            () -> new RunJson(
                                    client.get(started.path() + "?wait=10").ok("run")),
                            Admins::hasStopped);
            if (!run.json().has("errorCode")) {
                return run;
            }
            failures.add(run.text("errorCode"));
            if (!EXPECTED.contains(run.text("errorCode"))) {
                findings.add(Promise.FAULTS_EXPLAINED, run.id() + " failed: " + run.text("errorMessage"));
            }
            if (run.text("type").endsWith("apply") && !run.status().equals("succeeded")) {
                return run;
            }
            // Refused if an earlier request, whose answer was lost, has done it.
            var _ = client.post(run.path() + "/retry", Map.of());
        }
        throw new AssertionError("No retry of " + started.id() + " succeeded");
    }

    /** Every killed worker comes back, so a lost lease is waited for. */
    private static boolean hasStopped(RunJson run) {
        return !run.json().path("inProgress").asBoolean(false)
                && !run.json().path("errorCode").asString("").equals("lease_lost");
    }
}
