package dev.sepia.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Scratch;
import dev.sepia.e2e.stack.SepiaProcess;
import dev.sepia.e2e.stack.Team;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Every REST read, console page and listing command, in a large Workspace and in one of a tenth its size. */
class BreadthBenchmark {
    private static final int CAPSULES = Integer.getInteger("bench.capsules", 10_000);
    private static final Pattern ID = Pattern.compile("[a-z]+_[0-9a-f]{20}");
    private static final Pattern PARAMETER = Pattern.compile("/([\\w-]+)/\\{\\w+}");
    private static final List<String> COMMANDS = List.of(
            "status",
            "capsules list",
            "runs list --limit 30",
            "interfaces list --capsule mine",
            "sources list",
            "apps list",
            "tools list",
            "tools calls --limit 30",
            "audit --limit 30",
            "audit mine",
            "state list mine",
            "outputs mine",
            "interfaces show alone",
            "why alone",
            "sources sync mine",
            "dependencies list",
            "members list",
            "credentials list",
            "confirmations list");

    @Test
    void everyRead() throws Exception {
        try (var server = Baseline.mcpServer("");
                var stack = DevStack.start(Scratch.folder("data"), Map.of());
                var amnesia = new Amnesia(stack)) {
            var workspace = new LargeWorkspace(stack, server.url());
            workspace.growTo(CAPSULES / 10);
            var reads = new TreeMap<String, Runnable>();
            addRoutes(reads, workspace);
            addPages(reads, workspace.member);
            COMMANDS.forEach(command -> reads.put("sepia " + command, () -> run(workspace.member, command)));

            time(reads, amnesia);
            Map<String, Double> small = time(reads, amnesia);
            workspace.growTo(CAPSULES);
            Map<String, Double> large = time(reads, amnesia);

            System.out.printf(
                    "%nMedians with %,d and with %,d Capsules (%s in the database)%n",
                    CAPSULES / 10, CAPSULES, workspace.storedSize());
            reads.keySet().stream()
                    .sorted(Comparator.comparing(large::get).reversed())
                    .forEach(name -> System.out.printf(
                            "  %7.1f ms  %7.1f ms  %4.1f x  %s%n",
                            small.get(name), large.get(name), large.get(name) / small.get(name), name));
        }
    }

    /** Each GET of the OpenAPI document for which this Workspace has a record, and the filters that clients use. */
    private static void addRoutes(Map<String, Runnable> reads, LargeWorkspace workspace) {
        Team member = workspace.member;
        JsonNode capsule = member.capsule(workspace.ownApply.text("capsuleId"));
        String inWorkspace = "?workspaceId=" + member.workspaceId();
        Map<String, String> ids = Map.of(
                "workspaces", member.workspaceId(),
                "capsules", capsule.get("id").asString(),
                "sources", capsule.get("sourceId").asString(),
                "state-versions", capsule.get("currentStateVersionId").asString(),
                "runs", workspace.ownApply.text("planRunId"),
                "calls", firstId(member, member.path() + "/calls"),
                "interfaces", firstId(member, "/interfaces" + inWorkspace + "&permission=mcp.invoke"));
        var paths = new ArrayDeque<>(List.of(
                "/interfaces" + inWorkspace + "&permission=mcp.invoke&type=mcp.server",
                "/interfaces" + inWorkspace + "&permission=mcp.invoke",
                "/interfaces" + inWorkspace + "&permission=ui.open&type=interface.ui.surface",
                "/interfaces" + inWorkspace + "&phase=NotReady",
                "/interfaces" + inWorkspace + "&ownerId=" + ids.get("capsules"),
                "/interfaces" + inWorkspace + "&ownerKind=Resource",
                member.path() + "/runs?status=waiting_approval",
                member.path() + "/capsules?name=mine",
                member.path() + "/launchers?sidebar=true",
                member.path() + "/file-handlers?extension=md"));
        member.api().get("/openapi.json").ok("paths").forEachEntry((path, item) -> {
            // A stream does not end, and the list of InstallConfigs opens sealed variables, which copies lack.
            if (item.has("get") && path.matches("/api/v1/.*(?<!/stream|/capsule-configs)")) {
                paths.add(PARAMETER
                                .matcher(path.substring("/api/v1".length()))
                                .replaceAll(found -> "/$1/" + ids.getOrDefault(found.group(1), "none"))
                        + inWorkspace
                        + (path.endsWith("/explain") ? "&permission=mcp.invoke" : ""));
            }
        });
        for (String path : paths) {
            int status = path.contains("{") ? 404 : member.api().get(path).status();
            assertThat(status).as(path).isIn(200, 403, 404);
            if (status == 200) {
                Http route = Http.bearing(member.api().token(), member.api().url() + "/api/v1" + path);
                reads.put("GET " + shape(path.replaceFirst("workspaceId=\\w+&?", "")), route::get);
            } else {
                System.out.println("Not timed, for want of a record or a role: " + shape(path));
            }
        }
    }

    /** One page of each kind that links lead to from the home page. */
    private static void addPages(Map<String, Runnable> reads, Team member) {
        Browser browser = Browser.signedInAs(member);
        var seen = new HashSet<String>();
        var links = new ArrayDeque<>(List.of("/"));
        while (!links.isEmpty()) {
            String link = links.remove();
            // A copied Capsule has no sealed plan or state to show.
            if (!link.matches(".*_0{8}.*") && seen.add(shape(link))) {
                Browser.Page page = browser.open(link).ok();
                Http route = new Http(
                        member.api().url() + (link.equals("/") ? page.path() : link),
                        Map.of("Cookie", browser.cookie()));
                reads.put("page " + shape(link), route::get);
                links.addAll(page.html().select("a[href^=/]").eachAttr("href"));
            }
        }
    }

    @CanIgnoreReturnValue
    private static Map<String, Double> time(Map<String, Runnable> reads, Amnesia amnesia) {
        var medians = new HashMap<String, Double>();
        reads.forEach(
                (name, read) -> medians.put(name, Samples.briefly(amnesia, read).median()));
        return medians;
    }

    private static void run(Team member, String command) {
        var process = SepiaProcess.start(
                Map.of(
                        "SEPIA_URL", member.api().url().toString(),
                        "SEPIA_TOKEN", member.api().token(),
                        "SEPIA_WORKSPACE", member.workspaceId()),
                command.split(" "));
        assertThat(process.awaitExit()).as(process::output).isZero();
    }

    private static String firstId(Team member, String path) {
        return member.api().get(path).ok().findValue("id").asString();
    }

    private static String shape(String path) {
        return ID.matcher(path)
                .replaceAll("{id}")
                .replaceFirst("^/w/[^/]+", "/w/{handle}")
                .replaceFirst("\\?$", "");
    }
}
