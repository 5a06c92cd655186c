# BatteryStats.dumpProtoLocked, with the field numbers of core/proto/android/os/batterystats.proto.
my ($ten_thousandths, $user_ms, $system_ms, $locked_ms, $battery_ms, $capacity) = @ARGV;

sub varint { my $n = shift; $n < 128 ? chr $n : chr($n % 128 + 128) . varint(int($n / 128)) }
# ProtoOutputStream leaves out a zero.
sub number { $_[1] ? varint($_[0] << 3) . varint($_[1]) : "" }
sub double { $_[1] ? varint($_[0] << 3 | 1) . pack("d<", $_[1]) : "" }
sub message { my ($field, @parts) = @_; my $body = join "", @parts; varint($field << 3 | 2) . varint(length $body) . $body }

my $lock = $locked_ms ? message(25, message(1, "cryptobench"), message(3, number(1, $locked_ms), number(2, 1))) : "";
my $cpu = message(7, number(1, $user_ms), number(2, $system_ms));
print message(1,
  number(1, 36),
  message(5, number(1, 1000), message(7, number(1, 91000)), message(18, double(1, 77.7))),
  message(5, number(1, 2000), message(2, message(1, "com.android.shell")), $cpu,
    message(18, double(1, $ten_thousandths / 10000), double(4, 0.5)), $lock),
  message(6, message(1, number(1, 1700000000000), number(5, $battery_ms)), message(18, double(1, $capacity))));
