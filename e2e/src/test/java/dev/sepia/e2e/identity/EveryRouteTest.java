package dev.sepia.e2e.identity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.sepia.core.access.Scope;
import dev.sepia.e2e.identity.Visitor.Kind;
import dev.sepia.e2e.stack.Browser;
import dev.sepia.e2e.stack.CountingMcpServer;
import dev.sepia.e2e.stack.DevStack;
import dev.sepia.e2e.stack.Reply;
import dev.sepia.e2e.stack.Team;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;

/** Every role and every kind of credential asks every route for the records of one Workspace. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EveryRouteTest {
    private static final Pattern VARIABLE = Pattern.compile("([\\w-]+?)s?/\\{([^}]+)}");
    private static final String UNKNOWN = "unknown";

    @AutoClose
    private final CountingMcpServer server = new CountingMcpServer();

    private final Team team = DevStack.shared().newTeam();
    private final Visitors visitors = new Visitors(team);
    private final Records records = new Records(team, visitors.owner, server);
    private final List<Route> routes = Route.all();
    private final List<Row> rows = Resources.readLines(Resources.getResource(getClass(), "routes.txt"), UTF_8).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(Row::parse)
            .toList();

    private record Row(String method, String target, Rule rule, String body) {
        static Row parse(String line) {
            List<String> fields = Splitter.onPattern(" +").limit(4).splitToList(line.strip());
            Rule rule = Rule.valueOf(fields.get(2).toUpperCase(Locale.ROOT));
            return new Row(fields.get(0), fields.get(1), rule, fields.size() > 3 ? fields.get(3) : "{}");
        }

        boolean isFor(Route route) {
            return !route.page() && route.serves(method, target);
        }
    }

    EveryRouteTest() throws IOException {
        visitors.add("host", Kind.FORM_HOST, null, Scope.ADMIN, records.formHost());
    }

    @Test
    void everyRouteHasARowAndEveryRowARoute() {
        assertThat(routes.stream()
                        .filter(route -> !route.page() && rows.stream().noneMatch(row -> row.isFor(route))))
                .as("Routes that need a line in routes.txt")
                .isEmpty();
        assertThat(rows.stream().filter(row -> routes.stream().noneMatch(row::isFor)))
                .as("Lines of routes.txt that no controller serves")
                .isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> aRouteAdmitsThoseWhomItsRuleNamesAndNobodyElse() {
        return rows.stream().map(row -> dynamicTest(row.method() + " " + row.target(), () -> visit(row)));
    }

    @TestFactory
    Stream<DynamicTest> aPageNeedsASessionAndIsClosedToOutsiders() {
        return routes.stream()
                .filter(route -> route.page() && !route.pattern().matches("/sign-in|/welcome(/.*)?"))
                .map(route -> dynamicTest(route.toString(), () -> visit(route)));
    }

    private void visit(Row row) {
        var surprises = new TreeMap<String, List<Visitor>>();
        for (Visitor visitor : visitors.all) {
            String body = row.method().startsWith("P") ? records.fill(row.body()) : null;
            Reply reply = visitor.api().get().send(row.method(), url(row.target()), body);
            if (!row.rule().agreesWith(visitor, reply.status())) {
                String answer = reply.status()
                        + (reply.status() < 400 ? "" : " " + reply.text().replaceAll("req_\\w+", ""));
                surprises.computeIfAbsent(answer, _ -> new ArrayList<>()).add(visitor);
            }
            if (row.method().equals("DELETE") && reply.status() < 300) {
                records.replaceLastOf(row.target());
            }
        }
        assertThat(surprises).as("Answers that break the rule %s", row.rule()).isEmpty();
    }

    private void visit(Route page) {
        String url = url(withRecords(page.pattern()));
        boolean reads = page.method().equals("GET");
        for (Visitor visitor : visitors.all) {
            if (!reads || visitor.kind() != Kind.COOKIE) {
                Reply reply = visitor.api().get().send(page.method(), url, null);
                assertThat(reply.headers().firstValue("Location").orElse(String.valueOf(reply.status())))
                        .as("%s, who has no session or no CSRF token", visitor)
                        .isEqualTo(reads ? "/sign-in" : "403");
            }
        }
        if (!page.pattern().contains("{")) {
            return;
        }
        for (Browser outsider : visitors.outsiders) {
            String token =
                    outsider.open("/account").html().select("[name=_csrf]").val();
            int status = outsider.send(page.method(), url, reads ? "" : Browser.encode(Map.of("_csrf", token)))
                    .status();
            assertThat(status).as("An outsider").isIn(reads ? List.of(404) : List.of(400, 404));
        }
        if (reads && !url.contains(UNKNOWN)) {
            assertThat(visitors.owner.send("GET", url, "").status())
                    .as("The owner")
                    .isNotEqualTo(404)
                    .isLessThan(500);
            if (page.pattern().matches(".*\\{handle}.*\\{.*")) {
                String underOwnHandle = url.replace(team.handle(), visitors.neighbours.handle());
                assertThat(visitors.neighbour.send("GET", underOwnHandle, "").status())
                        .as("An outsider, under their own handle")
                        .isIn(400, 404);
            }
        }
    }

    /** A page's variable stands for the record that it names, or else the segment before it, as in {@code runs/ID}. */
    private String withRecords(String pattern) {
        String named = pattern.replace("/inbox/calls/{id}", "/inbox/calls/{confirmation}")
                .replace("/inbox/tools/{id}", "/inbox/tools/{tool-review}");
        return VARIABLE.matcher(named)
                .replaceAll(found -> found.group()
                        .replace(
                                "{" + found.group(2) + "}",
                                Stream.of(found.group(2), found.group(1))
                                        .filter(records::has)
                                        .findFirst()
                                        .map(name -> "{" + name + "}")
                                        .orElse(UNKNOWN)));
    }

    private String url(String target) {
        return team.api().url() + records.fill(target);
    }
}
