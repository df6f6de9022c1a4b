package dev.sepia.cli.run;

import dev.sepia.cli.client.Api;
import dev.sepia.cli.client.Cells;
import dev.sepia.cli.client.Json;
import dev.sepia.cli.interfaces.AccessView;
import dev.sepia.cli.shell.Printer;
import dev.sepia.cli.shell.Style;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** All that a person needs to decide on a plan: what changes, where it runs, and what policy made of it. */
record Review(Run plan, JsonNode diff) {
    static Review fetch(Api api, Run plan) {
        return new Review(plan, api.get(plan.path() + "/diff"));
    }

    ObjectNode document() {
        return plan.document().set("diff", diff);
    }

    boolean isEmpty() {
        return DiffView.isEmpty(diff);
    }

    void show(Printer out) {
        out.line();
        out.line(
                Style.BOLD.on((plan.isDriftCheck() ? "Drift of " : "Plan for ") + plan.text("capsuleName")),
                " at ",
                Cells.revision(plan.json()));
        out.line();
        new DiffView(out).show(diff, plan.isDriftCheck() ? "was" : "will be");
        if (plan.isDriftCheck()) {
            out.line(
                    isEmpty()
                            ? "No drift."
                            : "These changed outside Sepia. `sepia update " + plan.text("capsuleName")
                                    + "` plans the repair.");
            return;
        }
        new AccessView(out).show(plan.json().path("accessChanges"));
        JsonNode summary = plan.json().path("summary");
        out.line(Style.BOLD.on(
                isEmpty()
                        ? "No resource or Output changes."
                        : "%s%s to add, %s to change, %s to destroy."
                                .formatted(
                                        plan.imports() > 0 ? plan.imports() + " to import, " : "",
                                        Json.text(summary, "add"),
                                        Json.text(summary, "change"),
                                        Json.text(summary, "destroy"))));
        showRunnerProfile(out);
        showManifest(out);
        showCredentials(out);
        Failures.untracked(plan).forEach(resource -> out.line(Style.YELLOW.on("After a killed apply: "), resource));
        for (JsonNode verdict : plan.json().path("policyResults")) {
            out.line(
                    "Policy ",
                    Json.text(verdict, "rule"),
                    ": ",
                    Cells.status(Json.text(verdict, "result")),
                    " ",
                    Json.text(verdict, "message"));
        }
    }

    private void showCredentials(Printer out) {
        for (JsonNode used : plan.json().path("credentials")) {
            boolean revoked = Json.text(used, "status").equals("revoked");
            out.line(
                    Style.YELLOW.on("Credential: "),
                    Json.text(used, "displayName"),
                    " (",
                    Json.text(used, "connectionId"),
                    ")",
                    Style.RED.on(revoked ? " revoked since" : ""));
        }
    }

    private void showManifest(Printer out) {
        JsonNode manifest = plan.json().at("/installConfig/manifest");
        for (JsonNode command : manifest.at("/sourceBuild/commands")) {
            out.line("Built with ", command.path("argv"));
        }
        JsonNode signIn = manifest.path("signIn");
        if (signIn.isObject() && !plan.isDestroy()) {
            out.line(
                    Style.YELLOW.on("Sign-in: "),
                    "the app at ",
                    Json.text(signIn, "redirectUri"),
                    " may ask members for ",
                    Cells.joined(signIn.path("scopes")));
        }
    }

    private void showRunnerProfile(Printer out) {
        switch (plan.text("runnerProfile")) {
            case "host" ->
                out.line(
                        Style.YELLOW.on("Runner profile host:"), " this runs on the worker's machine with no sandbox.");
            case "sandbox-open" ->
                out.line(Style.YELLOW.on("Runner profile sandbox-open:"), " this runs with the worker's network.");
            default -> {}
        }
    }
}
