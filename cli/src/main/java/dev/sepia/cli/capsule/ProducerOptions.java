package dev.sepia.cli.capsule;

import dev.sepia.cli.client.Json;
import dev.sepia.cli.client.Session;
import dev.sepia.cli.shell.Exit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** The Dependencies that an install and {@code dependencies add} both declare. */
final class ProducerOptions {
    @Option(
            names = "--from",
            paramLabel = "VAR=PRODUCER.OUTPUT",
            description = "Set a variable from another Capsule's Output.")
    List<String> variables = new ArrayList<>();

    @Option(
            names = "--remote-state",
            paramLabel = "PRODUCER",
            description = "Let terraform_remote_state read that Capsule's Outputs.")
    List<String> remoteStates = new ArrayList<>();

    /** One for each producer and mode. */
    List<ObjectNode> requests(Session session) {
        var outputsByProducer = new LinkedHashMap<String, ObjectNode>();
        for (String typed : variables) {
            int equals = typed.indexOf('=');
            // A Capsule's name may have dots, and an Output's may not.
            int dot = typed.lastIndexOf('.');
            if (equals < 1 || dot < equals + 2) {
                throw Exit.USAGE.because("--from takes VAR=PRODUCER.OUTPUT, as in vpc=network.vpc_id.");
            }
            String variable = typed.substring(0, equals).strip();
            ObjectNode outputs = outputsByProducer.computeIfAbsent(
                    session.capsuleId(typed.substring(equals + 1, dot)), _ -> Json.object());
            if (outputs.has(variable)) {
                throw Exit.USAGE.because("--from sets " + variable + " twice. Keep one.");
            }
            outputs.putObject(variable).put("from", typed.substring(dot + 1).strip());
        }
        var requests = new ArrayList<ObjectNode>();
        outputsByProducer.forEach((producer, outputs) ->
                requests.add(Json.object().put("producerCapsuleId", producer).set("outputs", outputs)));
        remoteStates.forEach(producer -> requests.add(Json.object()
                .put("producerCapsuleId", session.capsuleId(producer))
                .put("mode", "remote_state")));
        return requests;
    }
}
