import java.util.Map;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses topics as a managed service does. */
public class Policy implements CreateTopicPolicy {
  public void validate(RequestMetadata topic) {
    // The broker's own topics pass through here too.
    if (topic.topic().startsWith("__")) return;
    if (topic.configs().containsKey("unclean.leader.election.enable"))
      throw new PolicyViolationException("Config property 'unclean.leader.election.enable' cannot be set.");
    if (topic.numPartitions() != null && topic.numPartitions() > 6)
      throw new PolicyViolationException("This plan allows 6 partitions.");
  }

  public void configure(Map<String, ?> settings) {}

  public void close() {}
}
