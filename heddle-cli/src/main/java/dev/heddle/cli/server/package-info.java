/**
 * The background compiler, to which {@code bin/heddle} hands a job so that no JVM has to start.
 *
 * <p>One rule keeps it invisible: whatever it cannot be sure to do as the caller's own process
 * would, it declines, and the caller then compiles in a process of its own. A job's only effect is
 * its last step, so it can be declined until then. The server never opens a caller's streams.
 *
 * <p>The client, {@code bin/client.sh}, is a shell script, which can wait for a child with a time
 * limit but for nothing else. So a call goes like this:
 *
 * <ol>
 *   <li>The client makes an empty ticket in the {@link dev.heddle.cli.server.ServerFolder}, named
 *       by its process id, and keeps it open as descriptor 8.
 *   <li>It starts {@code sleep 1}, and writes {@code SLEEPER CLIENT start COUNT SPOOLED} to the
 *       server's named pipe: two process ids, how many arguments it has, and whether standard input
 *       has been spooled. All else is read from {@code /proc}, so nothing needs quoting.
 *   <li>The server deletes the ticket's name, which shows that it is alive. After each second the
 *       client makes the name again, and writes {@code SLEEPER CLIENT wait} with a new sleeper.
 *   <li>The server writes its answer into the open ticket, and kills the sleeper. The answer is the
 *       line {@code STATUS LINES BYTES}, that many lines for standard error, and that many bytes
 *       for standard output. An empty ticket declines the job.
 *   <li>If the answer is the line {@code input}, the client adds its standard input to the ticket,
 *       makes that its standard input, and calls again. So the input survives a declined job.
 * </ol>
 */
@NullMarked
package dev.heddle.cli.server;

import org.jspecify.annotations.NullMarked;
