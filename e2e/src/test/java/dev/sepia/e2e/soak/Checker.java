package dev.sepia.e2e.soak;

import static dev.sepia.e2e.stack.Patience.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Sets;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.e2e.soak.Cloud.Resource;
import dev.sepia.e2e.soak.Findings.Promise;
import dev.sepia.e2e.stack.Cluster;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import tools.jackson.databind.JsonNode;

/** Once all is quiet, holds what Sepia says against what the cloud, the MCP server and the machine have seen. */
final class Checker {
    /** A worker clears its directory once a minute. */
    private static final Duration TO_TIDY_UP = Duration.ofSeconds(75);

    private final Cluster cluster;
    private final List<String> workers;
    private final Team team;
    private final Findings findings;
    private final Set<String> foundAtTheStart;

    Checker(Cluster cluster, List<String> workers, Team team, Findings findings) {
        this.cluster = cluster;
        this.workers = workers;
        this.team = team;
        this.findings = findings;
        this.foundAtTheStart = leftovers();
    }

    void checkWrites(Client client) {
        for (Client.Receipt receipt : client.receipts()) {
            Reply reply = client.get(receipt.path());
            String now = reply.json().at(receipt.pointer()).asString("");
            if (!now.equals(receipt.value())) {
                findings.add(Promise.WRITES_KEPT, "%s is now '%s' (%d)".formatted(receipt, now, reply.status()));
            }
        }
    }

    void checkApplies(Cloud cloud, Admins admins) {
        cloud.created().stream().collect(groupingBy(Resource::edition)).forEach((edition, resources) -> {
            if (!admins.hasApproved(edition)) {
                findings.add(Promise.APPLIED_ONCE, "Nobody approved " + resources.getFirst());
            }
            if (resources.stream().map(Resource::address).distinct().count() < resources.size()) {
                findings.add(Promise.APPLIED_ONCE, "One plan created " + resources);
            }
        });
    }

    /** Returns how many resources only a recovery names. */
    int checkResources(Client client, Cloud cloud, Admins admins) {
        Set<String> recorded = new HashSet<>();
        admins.capsules().values().stream()
                .filter(capsule -> client.get("/capsules/" + capsule)
                        .json()
                        .path("capsule")
                        .has("currentStateVersionId"))
                .forEach(capsule ->
                        recorded.addAll(team.state(capsule).get("resources").findValuesAsString("id")));
        Sets.difference(recorded, cloud.existing().stream().map(Resource::id).collect(toSet()))
                .forEach(id -> findings.add(Promise.WRITES_KEPT, "A state has " + id + ", which does not exist"));

        Map<Integer, String> applies = admins.applies();
        List<Resource> unrecorded = cloud.existing().stream()
                .filter(resource -> !recorded.contains(resource.id()))
                .toList();
        for (Resource resource : unrecorded) {
            String apply = applies.get(resource.edition());
            if (apply == null || !names(client.get("/runs/" + apply).json().at("/run/recovery"), resource)) {
                findings.add(Promise.RESOURCES_KNOWN, resource + " of " + apply);
            }
        }
        return unrecorded.size();
    }

    void checkCalls(Tools tools) {
        List<Integer> arrived = tools.arrived();
        Set<Integer> forbidden = tools.forbidden();
        HashMultiset.create(arrived).forEachEntry((ticket, times) -> {
            if (forbidden.contains(ticket)) {
                findings.add(Promise.REVOKES_HOLD, "Call " + ticket + " reached the server");
            }
            if (times > 1) {
                findings.add(Promise.CALLED_ONCE, "Call " + ticket + " arrived " + times + " times");
            }
        });
        long audited = team.api().list(team.path() + "/calls", "calls").stream()
                .filter(call -> !call.get("outcome").asString().equals("not_run"))
                .count();
        if (audited < arrived.size()) {
            findings.add(Promise.CALLED_ONCE, arrived.size() + " calls arrived, and " + audited + " were audited");
        }
    }

    /** Each Capsule's last change went through, so no workflow has anything to wait for. */
    void checkThatAllHasEnded() throws Exception {
        awaitNone(Promise.NOTHING_STUCK, this::openChanges);
        awaitNone(Promise.NOTHING_LEAKED, () -> Sets.difference(leftovers(), foundAtTheStart));
    }

    private static boolean names(JsonNode recovery, Resource resource) {
        return recovery.path("unrecorded").findValuesAsString("id").contains(resource.id())
                || recovery.path("inFlight").findValuesAsString("address").contains(resource.address());
    }

    private void awaitNone(Promise promise, Callable<Iterable<String>> remaining) throws Exception {
        try {
            await(promise.name())
                    .atMost(TO_TIDY_UP)
                    .until(() -> !remaining.call().iterator().hasNext());
        } catch (ConditionTimeoutException _) {
            remaining.call().forEach(detail -> findings.add(promise, detail));
        }
    }

    private List<String> openChanges() throws SQLException {
        try (var database = cluster.database();
                var query = database.prepareStatement("select id from change where open and workspace_id = ?")) {
            query.setString(1, team.workspaceId());
            List<String> open = new ArrayList<>();
            for (var row = query.executeQuery(); row.next(); ) {
                open.add("The change " + row.getString(1) + " is still open");
            }
            return open;
        }
    }

    private Set<String> leftovers() {
        return workers.stream().flatMap(this::leftoversOf).collect(toSet());
    }

    private Stream<String> leftoversOf(String worker) {
        Path home = cluster.workerDirectory(worker);
        Stream<String> directories = Stream.of("runs", "scratch")
                .flatMap(folder -> UntrustedFiles.list(home.resolve(folder)).stream())
                .map(directory -> "The directory " + home.getParent().relativize(directory));
        Stream<String> processes = Stream.concat(
                        cluster.worker(worker).handle().descendants(),
                        ProcessHandle.allProcesses().filter(process -> uses(process, home)))
                .map(process -> "The process " + process.pid() + ", "
                        + process.info().command().orElse("ended"));
        return Stream.concat(directories, processes);
    }

    /** An orphan has no parent to know it by. Outside a sandbox it names the directory, and inside it has it mounted. */
    private static boolean uses(ProcessHandle process, Path home) {
        // A mount's path starts at the root of its file system, which need not be the machine's.
        String name = "/" + home.getParent().getFileName() + "/" + home.getFileName() + "/";
        try {
            return process.info().commandLine().orElse("").contains(name)
                    || Files.readString(Path.of("/proc/" + process.pid() + "/mountinfo"), ISO_8859_1)
                            .contains(name);
        } catch (IOException _) {
            // It has just ended.
            return false;
        }
    }
}
