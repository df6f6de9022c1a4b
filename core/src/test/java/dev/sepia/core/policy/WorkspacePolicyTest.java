package dev.sepia.core.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.diff.PlanDiff.AttributeChange;
import dev.sepia.core.json.Json;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

class WorkspacePolicyTest {
    private static final PlanFacts BUCKET = new PlanFacts(
            Map.of("name", "files"),
            Map.of("summary", new PlanDiff.Summary(1, 0, 0, 0)),
            new PlanDiff(
                    List.of(new PlanDiff.ResourceChange(
                            "bucket.main",
                            "bucket",
                            List.of("create"),
                            false,
                            null,
                            List.of(
                                    set("acl", StringNode.valueOf("private")),
                                    set("size", Json.MAPPER.readTree("2.5")),
                                    set("script", StringNode.valueOf("x".repeat(PlanDiff.LONGEST_VALUE + 1))),
                                    new AttributeChange("password", null, null, true, false, false)))),
                    List.of()));

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            resources.exists(r, r.after.acl == 'public');            PASS
            resources.exists(r, r.after.acl == 'private');           WARN
            resources.exists(r, r.after.size > 2);                   WARN
            resources.exists(r, 'password' in r.changed);            WARN
            plan.summary.add == 1 && capsule.name.startsWith('fi');  WARN
            resources.exists(r, r.after.password == 'guess');        DENY
            resources.exists(r, r.after.script.contains('curl'));    DENY
            plan.misspelt > 0;                                       DENY
            1 / plan.summary.destroy > 0;                            DENY
            """)
    void aRuleThatCannotBeEvaluatedDeniesWhateverItsOwnResult(String when, PolicyVerdict.Status expected) {
        assertThat(policy(new Rule("rule", when, Rule.Result.WARN, null))
                        .judge(() -> BUCKET)
                        .status())
                .isEqualTo(expected);
    }

    @Test
    void aRunawayRuleIsCutOffAndDenies() {
        String hundred = IntStream.range(0, 100).boxed().toList().toString();
        String when = "%s.all(a, %<s.all(b, %<s.all(c, %<s.all(d, true))))".formatted(hundred);

        assertThat(policy(new Rule("slow", when, Rule.Result.APPROVE, null))
                        .judge(() -> BUCKET)
                        .denials())
                .contains("slow", "could not be evaluated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan.summary.add >", "unknown == 1", "1 + 1"})
    void aRuleThatDoesNotCompileIsRefusedByName(String when) {
        assertThatThrownBy(policy(new Rule("draft", when, Rule.Result.DENY, null))::check)
                .hasMessageContaining("The rule draft is not valid");
    }

    @Test
    void rulesApproveOnlyWhenNothingElseMatchesInWhateverOrder() {
        var random = new Random(11);
        for (int round = 0; round < 300; round++) {
            var rules = new ArrayList<Rule>();
            var matched = EnumSet.noneOf(Rule.Result.class);
            for (int index = random.nextInt(5); index > 0; index--) {
                Rule.Result result = List.of(Rule.Result.values()).get(random.nextInt(3));
                boolean matches = random.nextBoolean();
                rules.add(new Rule("rule " + index, String.valueOf(matches), result, null));
                if (matches) {
                    matched.add(result);
                }
            }
            boolean secondApprover = random.nextInt(4) == 0;

            PolicyVerdict verdict = new WorkspacePolicy(rules, null, secondApprover).judge(() -> BUCKET);

            assertThat(verdict.approves())
                    .as("%s", rules)
                    .isEqualTo(matched.equals(Set.of(Rule.Result.APPROVE)) && !secondApprover);
            assertThat(verdict.status() == PolicyVerdict.Status.DENY).isEqualTo(matched.contains(Rule.Result.DENY));
        }
    }

    private static WorkspacePolicy policy(Rule rule) {
        return new WorkspacePolicy(List.of(rule), null, false);
    }

    private static AttributeChange set(String path, JsonNode value) {
        return new AttributeChange(path, null, value, false, false, false);
    }
}
