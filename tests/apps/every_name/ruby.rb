# Takes every cipher and digest of Seine's through Ruby. every_name.sh reads the output.
require 'openssl'

def attempt
  yield
rescue OpenSSL::OpenSSLError, ArgumentError, RuntimeError
  nil
end

def start(name, direction, text, tag = nil)
  cipher = OpenSSL::Cipher.new(name).send(direction)
  if name.end_with?('-ccm')
    cipher.iv_len = 12
    cipher.auth_tag_len = 16 unless tag
    cipher.auth_tag = tag if tag
  end
  cipher.key = (1..cipher.key_len).to_a.pack('C*')
  # A key wrap takes only its RFC's IV.
  cipher.iv = [name.end_with?('-pad') ? 'a65959a6' : 'a6' * cipher.iv_len].pack('H*')
  cipher.auth_tag = tag if tag && !name.end_with?('-ccm')
  cipher.ccm_data_len = text.bytesize if name.end_with?('-ccm')
  cipher
end

def run(cipher, *pieces)
  pieces.reject(&:empty?).map { |piece| cipher.update(piece) }.join + cipher.final
end

def round_trip(name, *pieces)
  text = pieces.join
  sealed, tag = attempt do
    cipher = start(name, :encrypt, text)
    data = run(cipher, *pieces)
    [data, (cipher.auth_tag(name.start_with?('twine') ? 8 : 16) if cipher.authenticated?)]
  end
  return 'raises' unless sealed

  attempt { run(start(name, :decrypt, sealed, tag), sealed) } == text ? 'works' : 'unreadable'
end

OpenSSL::Cipher.ciphers.grep(/^(skein|threefish|twine|twofish)/).each do |name|
  ARGV.each do |length|
    text = 'x' * length.to_i
    puts "cipher #{name} #{length} #{round_trip(name, text)}"
    # In XTS each update is a message of its own.
    puts "cipher #{name} #{length} twice #{round_trip(name, text, text)}" unless name.end_with?('-xts')
  end
end

# Ruby has no list of digests.
$stdin.each_line(chomp: true) do |name|
  attempt { OpenSSL::Digest.new(name).update('message').dup.digest }
  attempt { OpenSSL::HMAC.digest(name, 'key' * 100, 'message') }
  attempt { OpenSSL::KDF.pbkdf2_hmac('word', salt: 'saltsalt', iterations: 2, length: 200, hash: name) }
  attempt { OpenSSL::KDF.hkdf('key', salt: 'salt', info: 'info', length: 200, hash: name) }
  puts "digest #{name} #{attempt { OpenSSL::Digest.hexdigest(name, 'message') } || 'raises'}"
end
