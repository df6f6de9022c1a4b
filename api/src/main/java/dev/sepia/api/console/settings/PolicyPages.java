package dev.sepia.api.console.settings;

import com.google.common.base.Splitter;
import dev.sepia.api.console.Console;
import dev.sepia.api.console.Seat;
import dev.sepia.api.page.PageController;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.policy.Policies;
import dev.sepia.core.policy.Rule;
import dev.sepia.core.policy.WorkspacePolicy;
import dev.sepia.core.storage.PageRequest;
import dev.sepia.core.usepolicy.UsePolicies;
import dev.sepia.core.usepolicy.UsePolicy;
import dev.sepia.gateway.policy.CallPolicies;
import dev.sepia.gateway.policy.CallPolicy;
import dev.sepia.gateway.policy.CallRule;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@PageController
@RequestMapping(Seat.PATH + "/settings")
class PolicyPages {
    private static final String PLANS = "console/settings/planPolicy";
    private static final String CALLS = "console/settings/callPolicy";
    private static final String USES = "console/settings/usePolicies";

    private final Policies plans;
    private final CallPolicies calls;
    private final UsePolicies uses;
    private final Console console;

    PolicyPages(Policies plans, CallPolicies calls, UsePolicies uses, Console console) {
        this.plans = plans;
        this.calls = calls;
        this.uses = uses;
        this.console = console;
    }

    @GetMapping("/plan-policy")
    ModelAndView planPolicy(Seat seat) {
        WorkspacePolicy policy = plans.get(seat.caller(), seat.workspaceId());
        List<String> providers = policy.allowedProviders();
        return console.show(
                seat,
                PLANS,
                Map.of(
                        "rules",
                        policy.rules().stream()
                                .map(rule -> RuleRow.of(rule.name(), rule.when(), rule.result(), rule.message()))
                                .toList(),
                        "limited",
                        providers != null,
                        "providers",
                        providers == null ? "" : String.join("\n", providers),
                        "secondApprover",
                        policy.secondApprover()));
    }

    @PostMapping("/plan-policy")
    ModelAndView replacePlanPolicy(
            Seat seat,
            @RequestParam(defaultValue = "false") boolean limited,
            @RequestParam(defaultValue = "") String providers,
            @RequestParam(defaultValue = "false") boolean secondApprover) {
        List<RuleRow> rows = RuleRow.typedIn(seat.request());
        try {
            List<String> listed =
                    Splitter.onPattern("[,\\s]").omitEmptyStrings().splitToList(providers);
            if (!limited && !listed.isEmpty()) {
                throw ErrorCode.INVALID_ARGUMENT.exception(
                        "The list of providers would have no effect. Tick its box, or empty it.");
            }
            List<Rule> rules = rows.stream()
                    .map(row -> new Rule(row.name(), row.when(), row.resultAs(Rule.Result.class), row.messageIfAny()))
                    .toList();
            plans.replace(
                    seat.caller(),
                    seat.workspaceId(),
                    new WorkspacePolicy(rules, limited ? listed : null, secondApprover));
            return console.done(
                    seat, "/settings/plan-policy", "Saved. If it changed, plans that were waiting must be made again.");
        } catch (SepiaException refusal) {
            return console.showAgain(
                    seat,
                    refusal,
                    PLANS,
                    Map.of(
                            "rules", rows,
                            "limited", limited,
                            "providers", providers,
                            "secondApprover", secondApprover));
        }
    }

    @GetMapping("/call-policy")
    ModelAndView callPolicy(Seat seat) {
        CallPolicy policy = calls.get(seat.caller(), seat.workspaceId());
        return console.show(
                seat,
                CALLS,
                Map.of(
                        "rules",
                                policy.rules().stream()
                                        .map(rule ->
                                                RuleRow.of(rule.name(), rule.when(), rule.result(), rule.message()))
                                        .toList(),
                        "perMinute", Objects.toString(policy.callsPerMinute(), "")));
    }

    @PostMapping("/call-policy")
    ModelAndView replaceCallPolicy(Seat seat, @RequestParam(required = false) @Nullable Integer perMinute) {
        List<RuleRow> rows = RuleRow.typedIn(seat.request());
        try {
            List<CallRule> rules = rows.stream()
                    .map(row -> new CallRule(
                            row.name(), row.when(), row.resultAs(CallRule.Effect.class), row.messageIfAny()))
                    .toList();
            var _ = calls.replace(seat.caller(), seat.workspaceId(), new CallPolicy(rules, perMinute));
            return console.done(seat, "/settings/call-policy", "Saved. It holds from the next call on.");
        } catch (SepiaException refusal) {
            return console.showAgain(
                    seat, refusal, CALLS, Map.of("rules", rows, "perMinute", Objects.toString(perMinute, "")));
        }
    }

    @GetMapping("/interface-policies")
    ModelAndView usePolicies(Seat seat, PageRequest page) {
        return console.show(seat, USES, Map.of("page", uses.list(seat.caller(), seat.workspaceId(), page)));
    }

    @PostMapping("/interface-policies")
    ModelAndView putUsePolicy(
            Seat seat,
            PageRequest page,
            @RequestParam String name,
            @RequestParam String expression,
            @RequestParam String message) {
        try {
            UsePolicy saved =
                    uses.put(seat.caller(), seat.workspaceId(), name, expression, message.isBlank() ? null : message);
            return console.done(seat, "/settings/interface-policies", "Saved " + saved.name() + ".");
        } catch (SepiaException refusal) {
            return console.showAgain(
                    seat, refusal, USES, Map.of("page", uses.list(seat.caller(), seat.workspaceId(), page)));
        }
    }

    @PostMapping("/interface-policies/delete")
    ModelAndView deleteUsePolicy(Seat seat, @RequestParam String name) {
        return console.attempt(
                seat,
                "/settings/interface-policies",
                "Deleted.",
                () -> uses.delete(seat.caller(), seat.workspaceId(), name));
    }
}
