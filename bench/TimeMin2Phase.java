// Solves the cubes on standard input twice, and prints the second round's seconds and then its solutions.
// The first round builds the tables and warms the compiler up.
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;

class TimeMin2Phase {
    public static void main(String[] arguments) {
        List<String> cubes = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        var search = new cs.min2phase.Search();
        cs.min2phase.Search.init();
        cubes.forEach(cube -> search.solution(cube, 20, Long.MAX_VALUE, 0, 0));
        long started = System.nanoTime();
        List<String> solutions = cubes.stream().map(cube -> search.solution(cube, 20, Long.MAX_VALUE, 0, 0)).toList();
        System.out.println((System.nanoTime() - started) / 1e9);
        solutions.forEach(System.out::println);
    }
}
